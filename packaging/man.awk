# Usage: awk -v version=VERSION -v help=FOLDER -f man.awk packgen.1.in
# Fills the man page's outline from the help texts, so that each option is written once.

function replace(text, from, to,    at, done) {
    done = ""
    while ((at = index(text, from)) > 0) {
        done = done substr(text, 1, at - 1) to
        text = substr(text, at + length(from))
    }
    return done text
}

function roff(text) {
    text = replace(replace(text, "\\", "\\e"), "-", "\\-")
    return "\\&" replace(replace(text, "'", "\\(aq"), "`", "\\(ga")
}

# Changes to a block of prose, list or example.
function begin(kind) {
    if (block == "example" && kind != block)
        print ".EE"
    if (kind != block && kind == "prose")
        print ".PP"
    if (kind != block && kind == "example")
        print ".EX"
    block = kind
}

# A term, two spaces or more, and its meaning; a line that is indented further goes on with the meaning.
function put_item(line) {
    begin("list")
    if (match(line, /^ +/) && RLENGTH > 6) {
        print roff(substr(line, RLENGTH + 1))
        return
    }
    sub(/^ +/, "", line)
    if (!match(line, /  +/))
        RSTART = length(line) + 1
    print ".TP\n.B " roff(substr(line, 1, RSTART - 1))
    if (RLENGTH > 0)
        print roff(substr(line, RSTART + RLENGTH))
}

function put_help(topic,    file, line, heading, words) {
    file = help "/" topic ".txt"
    while ((getline line <file) > 0) {
        if (line == "") {
            begin("")
        } else if (line !~ /^ /) {
            heading = line
            begin("prose")
            print (sub(/^Usage: /, "", line) ? ".B " : "") roff(line)
        } else if (heading ~ /^Usage: /) {
            sub(/^ +/, "", line)
            print (line ~ /^packgen/ ? ".br\n" : "") ".B " roff(line)
        } else if (heading == "Options:" || heading == "Commands:") {
            if (heading == "Commands:" && split(line, words, " "))
                commands[++command_count] = words[1]
            put_item(line)
        } else {
            begin("example")
            print roff(line)
        }
    }
    begin("")
    close(file)
}

$0 == "@OVERVIEW@" {
    put_help("packgen")
    next
}

$0 == "@COMMANDS@" {
    for (i = 1; i <= command_count; i++) {
        print ".SS " commands[i]
        put_help(commands[i])
    }
    next
}

{ print replace($0, "@VERSION@", version) }
