{-# LANGUAGE FlexibleInstances, FlexibleContexts, UndecidableInstances, TypeFamilies #-}
-- The template for Haskell. See worker/tokens.py for what it reads and writes.
module Golfcheck (Char, Value, serve) where

import Control.Exception
import Control.Monad (forever)
import Data.List (intercalate)
import Data.Ratio
import GHC.IO.Handle.FD (fdToHandle)
import System.IO

-- A function that suits any type, such as `reverse`, is given these as they are.
data Value
  = None | Truth Bool | Whole Integer | Real Double | Exact Rational | Letter Char | List [Value]

-- Text of one character also stands for that character.
order :: Value -> (Rational, String, [Value])
order None = (0, "none", [])
order (Truth truth) = (if truth then 1 else 0, "", [])
order (Whole number) = (fromInteger number, "", [])
order (Real number) = (toRational number, "", [])
order (Exact number) = (number, "", [])
order (Letter letter) = (0, "letter" ++ [letter], [])
order (List items) = (0, "list", items)

instance Eq Value where
  one == other = compare one other == EQ

instance Ord Value where
  compare (Whole one) (Whole other) = compare one other
  compare (Letter one) (Letter other) = compare one other
  compare one@(Letter _) other@(List _) = compare (List [one]) other
  compare one@(List _) other@(Letter _) = compare one (List [other])
  compare one other = compare (order one) (order other)

instance Show Value where
  show None = "()"
  show (Truth truth) = show truth
  show (Whole number) = show number
  show (Real number) = show number
  show (Exact number) = show number
  show (Letter letter) = show letter
  show (List items) = show items
  showList items = (maybe ("[" ++ intercalate "," (map show items) ++ "]") show (textOf items) ++)

textOf :: [Value] -> Maybe String
textOf [] = Nothing
textOf items = mapM letter items
  where letter (Letter it) = Just it
        letter _ = Nothing

class Data a where
  from :: Value -> Maybe a
  to :: a -> Value

instance Data Value where
  from = Just
  to = id

instance Data () where
  from _ = Nothing
  to _ = None

instance Data Bool where
  from (Truth truth) = Just truth
  from _ = Nothing
  to = Truth

instance Data Integer where
  from (Whole number) = Just number
  from (Truth truth) = Just (if truth then 1 else 0)
  from _ = Nothing
  to = Whole

instance Data Int where
  from value = from value >>= \number ->
    if toInteger (fromInteger number :: Int) == number then Just (fromInteger number) else Nothing
  to = Whole . toInteger

instance Data Double where
  from (Real number) = Just number
  from value = fromInteger <$> from value
  to = Real

instance Data Float where
  from value = realToFrac <$> (from value :: Maybe Double)
  to = Real . read . show

instance Data Char where
  from (Letter letter) = Just letter
  from (List [Letter letter]) = Just letter
  from _ = Nothing
  to = Letter

instance Data Ordering where
  from _ = Nothing
  to = to . show

-- A container that the function leaves open is a list. `Show` is never used: GHC picks a default
-- only for a type that is in some class of its own.
instance (list ~ [], Show a, Data a) => Data (list a) where
  from (List items) = mapM from items
  from _ = Nothing
  to = List . map to

instance {-# INCOHERENT #-} Integral a => Data (Ratio a) where
  from value = fromInteger <$> from value
  to = Exact . toRational

instance {-# INCOHERENT #-} (Show a, Data a) => Data (Maybe a) where
  from None = Just Nothing
  from value = Just <$> from value
  to = maybe None to

instance {-# INCOHERENT #-} (Show a, Show b, Data a, Data b) => Data (a, b) where
  from (List [a, b]) = (,) <$> from a <*> from b
  from _ = Nothing
  to (a, b) = List [to a, to b]

instance {-# INCOHERENT #-} (Show a, Show b, Show c, Data a, Data b, Data c) => Data (a, b, c) where
  from (List [a, b, c]) = (,,) <$> from a <*> from b <*> from c
  from _ = Nothing
  to (a, b, c) = List [to a, to b, to c]

instance {-# INCOHERENT #-} (Data (a, b), Data (c, d)) => Data (a, b, c, d) where
  from (List [a, b, c, d]) = join <$> from (List [a, b]) <*> from (List [c, d])
    where join (a, b) (c, d) = (a, b, c, d)
  from _ = Nothing
  to (a, b, c, d) = List (concat [items | List items <- [to (a, b), to (c, d)]])

-- Left is for arguments that do not suit the function.
class Callable f where
  call :: f -> [Value] -> Either String (IO Value)

instance (Show a, Data a) => Callable a where
  call value [] = Right (return (to value))
  call _ _ = Left "it takes fewer arguments"

instance {-# INCOHERENT #-} (Show a, Data a) => Callable (IO a) where
  call action [] = Right (to <$> action)
  call _ _ = Left "it takes fewer arguments"

instance {-# INCOHERENT #-} (Show a, Data a, Callable b) => Callable (a -> b) where
  call _ [] = Left "it takes more arguments"
  call function (value : rest) = case from value of
    Just argument -> call (function argument) rest
    Nothing -> Left ("its type does not take " ++ take 60 (show value))

parse :: [String] -> (Value, [String])
parse ((kind : body) : rest) = case kind of
  'n' -> (None, rest)
  'b' -> (Truth (body == "1"), rest)
  'i' -> (Whole (whole body), rest)
  'f' -> (Real (read body), rest)
  's' -> (List (map (Letter . toEnum . fromInteger . whole) (words (map spaced body))), rest)
  'd' -> let (items, after) = several (2 * whole body) rest in (List (pairs items), after)
  _ -> let (items, after) = several (whole body) rest in (List items, after)
  where
    spaced letter = if letter == ',' then ' ' else letter
    whole ('-' : digits) = negate (whole digits)
    whole digits = foldl (\sum digit -> 10 * sum + toInteger (fromEnum digit - 48)) 0 digits
    pairs (key : value : items) = List [key, value] : pairs items
    pairs _ = []
    several 0 tokens = ([], tokens)
    several count tokens =
      let (item, next) = parse tokens
          (items, after) = several (count - 1) next
       in (item : items, after)

spell :: Value -> String
spell None = "n"
spell (Truth truth) = if truth then "b1" else "b0"
spell (Whole number) = 'i' : show number
spell (Real number) = 'f' : show number
spell (Exact number) = unwords ["r", spell (to (numerator number)), spell (to (denominator number))]
spell (Letter letter) = text [letter]
spell (List items) = maybe (unwords (('l' : show (length items)) : map spell items)) text (textOf items)

text :: String -> String
text letters = 's' : intercalate "," (map (show . fromEnum) letters)

reply :: Callable f => f -> [String] -> IO String
reply _ ("load" : _) = return "n"
reply _ ("argument" : _) = return ("x " ++ text "Haskell does not change an argument")
reply function (verb : tokens) = case call function arguments of
  Left reason -> return ("x " ++ text reason)
  Right action -> action >>= finish verb
  where
    (List arguments, _) = parse tokens
    finish "nothing" _ = return "n"
    finish "terms" (List terms) = mapM_ (\term -> putStrLn (shown term) >> hFlush stdout) terms >> return "n"
    finish _ value = return (spell value)
    shown (List items) | Just letters <- textOf items = letters
    shown value = show value

raised :: SomeException -> IO String
raised problem = return (unwords ["e", text name, text (take 2000 (show problem))])
  where name = case fromException problem of
          Just StackOverflow -> "stack"
          Just HeapOverflow -> "memory"
          _ -> "Exception"

serve :: Callable f => f -> IO ()
serve function = do
  requests <- fdToHandle 3
  replies <- fdToHandle 4
  forever $ do
    request <- words <$> hGetLine requests
    line <- handle raised (reply function request >>= \line -> evaluate (length line) >> return line)
    hFlush stdout
    hPutStrLn replies line
    hFlush replies
