# The template for Perl. See worker/tokens.py for what it reads and writes.

# This comes first, so that the answer sees none of the template's variables.
sub Golfcheck::evaluate { scalar eval shift }

package Golfcheck;
use B ();

my ($function, $is_curried, $unfit);

sub parse {
    my ($tokens) = @_;
    my ($kind, $body) = unpack "aa*", shift @$tokens;
    return undef if $kind eq "n";
    return 0 + $body if $kind =~ /[bif]/;
    return text($body) if $kind eq "s";
    return { map { scalar parse($tokens) } 1 .. 2 * $body } if $kind eq "d";
    return [ map { scalar parse($tokens) } 1 .. $body ];
}

sub text {
    my $text = pack "W*", split /,/, shift;
    utf8::upgrade($text) if $text =~ /[^\0-\x7f]/;
    return $text;
}

sub codes {
    my ($text) = @_;
    utf8::decode($text) unless utf8::is_utf8($text);    # as the answer's own literals are
    return join ",", unpack "W*", $text;
}

sub spell {
    my ($value) = @_;
    my $type = ref $value;
    return "n" unless defined $value;
    return join " ", "l" . @$value, map { spell($_) } @$value if $type eq "ARRAY";
    return join " ", "d" . keys %$value, map { spell($_) } %$value if $type eq "HASH";
    return "o" . codes("<a function, not called>") if $type eq "CODE";
    return "s" . codes("$value") if $type;              # such as a number under bigint
    my $flags = B::svref_2object(\$value)->FLAGS;
    return "b0" if $value eq "" && $flags & B::SVf_NOK;
    return "s" . codes($value) if $flags & B::SVf_POK;
    return "i$value" if $flags & B::SVf_IOK;
    return sprintf "f%.17g", $value;
}

sub named {
    my ($name) = @_;
    return \&{"main::$name"} if defined &{"main::$name"};
    my $value = $name =~ /^\w+$/ && evaluate("package main; \$$name");
    return ref $value eq "CODE" ? $value : undef;
}

sub load {
    my ($path, $names, $options) = @_;
    my %options = map { $_ => 1 } @$options;
    $is_curried = $options{curried};
    $0 = $path;
    open my $file, "<", $path or die $!;
    read $file, my $source, -s $file;
    close $file;
    my $last = evaluate("package main;\n#line 1 \"$path\"\n$source");
    die $@ if $@;
    my @offered = grep { named($_) } @$names;
    if (ref $last eq "CODE" && !$options{entry} && !grep { named($_) == $last } @offered) {
        $function = $last;
        return ["the expression"];
    }
    $function = named($offered[0]) if @offered;
    return \@offered;
}

sub answer {
    my ($verb, $arguments) = @_;
    return load(@$arguments) if $verb eq "load";
    my $next = $function;
    my $first = \$arguments->[0] if @$arguments;
    while ($is_curried && @$arguments > 1) {
        $next = $next->(shift @$arguments);
        next if ref $next eq "CODE";
        $unfit = "it takes fewer arguments";
        return undef;
    }
    return [ $next->(@$arguments) ] if $verb eq "list";
    my $value = $next->(@$arguments);
    return $$first if $verb eq "argument";
    return undef if $verb eq "nothing" || $verb eq "terms";
    return $value ? 1 : 0 if $verb eq "truth" && defined $value && ref $value ne "CODE";
    return $value;
}

sub reply {
    my ($verb, @tokens) = split " ", shift;
    undef $unfit;
    my $line = eval { spell(scalar answer($verb, parse(\@tokens))) };
    return "x s" . codes($unfit) if $unfit;
    return $line // join " ", "e", "s" . codes("Died"), "s" . codes(substr "$@", 0, 2000);
}

open my $requests, "<&=", 3 or die $!;
open my $replies, ">&=", 4 or die $!;
$| = 1;
while (1) {
    # The answer may change these variables, or use them as its own.
    my $request = do { local ($., $/) = (undef, "\n"); readline $requests } // exit;
    my $line = reply($request) . "\n";
    utf8::encode($line);
    substr $line, 0, syswrite($replies, $line) // exit, "" while length $line;
}
