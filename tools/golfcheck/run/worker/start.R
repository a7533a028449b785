# R runs this as its profile. A script that R is given as a file would find that file, and not
# stdin, behind scan() and stdin(); one that is run from here finds stdin, as at the console.
local(envir = new.env(parent = baseenv()), {  # where no operator of the answer's is seen
  .OptRequireMethods()
  .First.sys()  # the usual packages, which R would attach only after its profile
  words <- commandArgs(TRUE)
  console <- attach(NULL, name = "console")
  console$commandArgs <- function(trailingOnly = FALSE) c(if (!trailingOnly) "R", words[-1])
  console$readline <- function(prompt = "") readLines(stdin(), 1)
  for (statement in parse(words[1], keep.source = FALSE)) {
    result <- withVisible(eval(statement, globalenv()))
    if (result$visible) print(result$value)
  }
  quit("no")
})
