# The template for R. See worker/tokens.py for what it reads and writes.
# Golfers redefine even operators, so this code looks for its own only in the base package.
local(envir = new.env(parent = baseenv()), {
  tokens <- character()
  taken <- 0
  options <- character()
  answer <- NULL

  parse_value <- function() {
    taken <<- taken + 1
    body <- substr(tokens[taken], 2, .Machine$integer.max)
    switch(substr(tokens[taken], 1, 1),
      n = NA,
      b = body == "1",
      i = ,
      f = as.numeric(body),
      s = intToUtf8(as.integer(strsplit(body, ",", fixed = TRUE)[[1]])),
      d = {
        items <- lapply(seq_len(2 * as.integer(body)), function(place) parse_value())
        is_key <- seq_along(items) %% 2 == 1
        structure(items[!is_key], names = as.character(unlist(items[is_key])))
      },
      parse_list(as.integer(body))
    )
  }

  # Like items make a vector, and like rows a matrix.
  parse_list <- function(count) {
    ahead <- tokens[taken + seq_len(count)]
    if (all(startsWith(ahead, "i") | startsWith(ahead, "f"))) {
      taken <<- taken + count
      return(as.numeric(substring(ahead, 2)))
    }
    are_scalars <- all(substr(ahead, 1, 1) %in% c("n", "b", "i", "f", "s"))
    are_rows <- TRUE
    items <- lapply(seq_len(count), function(place) {
      are_rows <<- are_rows && startsWith(tokens[taken + 1], "l")
      parse_value()
    })
    are_alike <- length(unique(lapply(items, typeof))) == 1 && is.atomic(items[[1]])
    if (are_alike && are_scalars) return(unlist(items))
    is_grid <- are_rows && length(unique(lengths(items))) == 1 && !is.matrix(items[[1]])
    if (are_alike && is_grid && !"nested_lists" %in% options) return(do.call(rbind, items))
    items
  }

  codes <- function(text) paste(utf8ToInt(enc2utf8(text)), collapse = ",")

  spell_scalars <- function(values) {
    if (is.character(values)) {
      spelled <- sprintf("s%s", vapply(values, codes, ""))
    } else if (is.logical(values)) {
      spelled <- sprintf("b%d", values)
    } else {
      values <- as.numeric(values)
      is_whole <- is.finite(values) & values == trunc(values)
      spelled <- sprintf(c("f%.17g", "i%.0f")[is_whole + 1], values)
    }
    spelled[is.na(values) & spelled != "fNaN"] <- "n"
    spelled
  }

  several <- function(spelled) paste(c(sprintf("l%d", length(spelled)), spelled), collapse = " ")

  spell <- function(value) {
    if (is.null(value)) return("n")
    if (is.function(value)) return(paste0("o", codes("<a function, not called>")))
    if (is.factor(value) || inherits(value, "Date")) value <- as.character(value)
    if (length(dim(value)) > 1 && length(value) != 1) value <- asplit(as.array(value), 1)
    if (is.list(value)) return(several(vapply(value, spell, "")))
    if (!is.atomic(value) || is.complex(value)) return(paste0("o", codes(deparse(value)[1])))
    spelled <- spell_scalars(value)
    if (length(value) == 1 && spelled != "n") spelled else several(spelled)
  }

  unfit <- function(message) stop(errorCondition(message, class = "unfit"))

  load <- function(path, names, given) {
    options <<- unlist(given)
    bare <- NULL
    for (statement in parse(path, keep.source = FALSE)) {
      result <- withVisible(eval(statement, globalenv()))
      if (!result$visible) next
      if (is.function(result$value)) bare <- result$value else print(result$value)
    }
    if (!is.null(bare) && !"entry" %in% options) {
      answer <<- bare
      return(list("the expression"))
    }
    own <- function(name) get0(name, globalenv(), mode = "function", inherits = FALSE)
    offered <- Filter(function(name) !is.null(own(name)), as.list(names))
    if (length(offered)) answer <<- own(offered[[1]])
    offered
  }

  apply_to <- function(callee, arguments) {
    if (!is.function(callee)) unfit("it takes fewer arguments")
    do.call(callee, arguments, envir = globalenv())
  }

  # As `if` takes it, which is only for a single value.
  spell_truth <- function(value) {
    if (is.null(value) || is.function(value)) return(spell(value))
    truth <- if (length(value) == 1) as.logical(value) else NA
    if (is.na(truth)) paste0("o", codes(deparse(value)[1])) else spell(truth)
  }

  reply <- function() {
    verb <- tokens[1]
    taken <<- 2
    arguments <- lapply(seq_len(as.integer(substring(tokens[2], 2))), function(place) parse_value())
    if (verb == "load") return(spell(do.call(load, arguments)))
    if ("curried" %in% options && length(arguments)) {
      value <- Reduce(function(callee, argument) apply_to(callee, list(argument)), arguments, answer)
    } else {
      value <- apply_to(answer, arguments)
    }
    switch(verb,
      nothing = ,
      terms = "n",
      argument = unfit("R does not change an argument"),
      truth = spell_truth(value),
      spell(value)
    )
  }

  failure <- function(error) {
    message <- conditionMessage(error)
    is_arity <- grepl("^unused argument|is missing, with no default|passed to .* which requires", message)
    if (inherits(error, "unfit") || is_arity) return(paste("x", spell(message)))
    name <- "Error"
    if (grepl("C stack usage|nested too deeply|stack overflow", message)) name <- "stack"
    if (grepl("cannot allocate|memory exhausted", message)) name <- "memory"
    paste("e", spell(name), spell(message))
  }

  requests <- file("/dev/fd/3", "r", raw = TRUE)
  replies <- file("/dev/fd/4", "w", raw = TRUE)
  repeat {
    tokens <- strsplit(readLines(requests, 1), " ", fixed = TRUE)[[1]]
    line <- tryCatch(reply(), error = failure)
    flush(stdout())
    writeLines(line, replies)
    flush(replies)
  }
})
