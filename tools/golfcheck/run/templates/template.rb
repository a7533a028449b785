# The template for Ruby. See worker/tokens.py for what it reads and writes.
module Golfcheck
  extend self
  Unfit = Class.new(Exception)
  SPECIAL_FLOATS = { "Infinity" => Float::INFINITY, "-Infinity" => -Float::INFINITY, "NaN" => Float::NAN }

  def parse(tokens)
    token = tokens.shift
    body = token[1..]
    case token[0]
    when "n" then nil
    when "b" then body == "1"
    when "i" then body.to_i
    when "f" then SPECIAL_FLOATS.fetch(body) { body.to_f }
    when "s" then body.split(",").map(&:to_i).pack("U*")
    when "d" then Array.new(body.to_i) { [parse(tokens), parse(tokens)] }.to_h
    else Array.new(body.to_i) { parse(tokens) }
    end
  end

  def spell(value)
    case value
    when nil then "n"
    when true then "b1"
    when false then "b0"
    when Integer then "i#{value}"
    when Float then "f#{value}"
    when Rational then "r i#{value.numerator} i#{value.denominator}"
    when String, Symbol then "s#{codes(value.to_s)}"
    when Hash then several("d#{value.size}", value.flatten)
    when IO then "o#{codes(value.inspect)}"
    when Enumerable
      items = value.class.name == "Matrix" ? value.to_a : value.entries
      several("#{value.class.name == "Set" ? "u" : "l"}#{items.size}", items)
    when Proc, Method then "o#{codes("<a function, not called>")}"
    else "o#{codes(value.inspect[0, 200])}"
    end
  end

  def several(head, items)
    [head, *items.map { |item| spell(item) }].join(" ")
  end

  def codes(text)
    unicode = text.dup.force_encoding("UTF-8")
    (unicode.valid_encoding? ? unicode.codepoints : text.bytes).join(",")
  end

  def function?(value)
    Proc === value || Method === value
  end

  # A bare lambda that helpers follow would be lost, so it is given a name.
  def with_bare_lambda_kept(source)
    body = RubyVM::AbstractSyntaxTree.parse(source).children.last
    bare = body.children.grep(body.class).select { |node| node.type == :LAMBDA }.last if body&.type == :BLOCK
    return source unless bare

    lines = source.b.lines
    start = lines[bare.first_lineno - 1].rindex("->", bare.first_column)
    lines[bare.first_lineno - 1].insert(start, "$golfcheck_bare=")
    lines.join.force_encoding("UTF-8")
  end

  def named(name)
    value = TOPLEVEL_BINDING.eval("defined?(#{name}) == 'method' ? method(:#{name}) : #{name}")
    value if function?(value) && value.source_location&.first != __FILE__
  rescue NameError, SyntaxError
    nil
  end

  def load(path, names, options)
    @curried = options.include?("curried")
    @takes_all = options.include?("takes_all")
    $0 = path
    last = TOPLEVEL_BINDING.eval(with_bare_lambda_kept(File.read(path, encoding: "BOM|UTF-8")), path)
    offered = names.to_h { |name| [name, named(name)] }.compact
    bare = $golfcheck_bare || last
    if function?(bare) && !offered.value?(bare) && !options.include?("entry")
      offered = { "the expression" => bare }
    end
    @function = offered.values.first
    offered.keys
  end

  def apply(function, arguments)
    raise Unfit, "it takes fewer arguments" unless function?(function)

    kinds = function.parameters.map(&:first)
    is_strict = @takes_all || Method === function || function.lambda?
    raise Unfit, "it takes more arguments" if is_strict && arguments.size < kinds.count(:req)

    most = kinds.include?(:rest) ? arguments.size : kinds.count(:req) + kinds.count(:opt)
    raise Unfit, "it takes fewer arguments" if is_strict && arguments.size > most

    function.call(*arguments)
  end

  def answer(verb, arguments)
    return load(*arguments) if verb == "load"

    groups = @curried && !arguments.empty? ? arguments.map { |argument| [argument] } : [arguments]
    value = groups.reduce(@function) { |function, group| apply(function, group) }
    case verb
    when "nothing" then nil
    when "argument" then arguments.first
    when "truth" then value.nil? || function?(value) ? value : !!value
    when "terms"
      value.each { |term| STDOUT.write("#{term}\n") } if Enumerable === value && !(IO === value)
      nil
    else value
    end
  end

  def reply(verb, *tokens)
    spell(answer(verb, parse(tokens)))
  rescue Unfit => error
    "x #{spell(error.message)}"
  rescue Exception => error
    name = { SystemStackError => "stack", NoMemoryError => "memory" }.fetch(error.class, error.class.to_s)
    place = error.backtrace&.find { |line| !line.start_with?(__FILE__) }
    "e #{spell(name)} #{spell([error.message[0, 2000], *place].join("\n"))}"
  end

  def serve
    requests = IO.new(3)
    replies = IO.new(4, "w")
    replies.sync = STDOUT.sync = true
    loop do
      lines_read = $.  # which golfers use as a counter
      request = requests.gets("\n")
      $. = lines_read
      replies.write(reply(*request.split(" ")) + "\n")
    end
  end
end

Golfcheck.serve
