# Writes the manual page `page` from what `$PROGRAM --help` and the help of each of its commands print, so that the two
# cannot disagree. The first line of the input files says what the program is; the rest ends the page as it stands.

function escaped(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    gsub(/"/, "\\(dq", text)
    gsub(/`/, "\\(ga", text)
    return "\\&" text
}

function put(line) {
    print line > page
}

# An entry's help follows a flag and its value, or else two spaces, or is on the next line. A heading waits for an entry.
function put_entry(line, term) {
    if (match(line, /^-[^ ]+( [^ a-z]+| [a-z]+(\|[a-z]+)+)?/) && substr(line, RLENGTH + 1, 1) == " ")
        term = substr(line, 1, RLENGTH)
    else
        term = match(line, /  /) ? substr(line, 1, RSTART - 1) : line
    put(heading ".TP\n.B " escaped(term))
    heading = ""
    line = substr(line, length(term) + 1)
    sub(/^ +/, "", line)
    if (line != "")
        put(escaped(line))
}

# `words` is empty, or a space before each word of a command. The rest are local.
function put_help(words, command, line, count, lists_commands, commands, command_count, i, word) {
    command = "\"$PROGRAM\"" words " --help"
    while ((command | getline line) > 0) {
        if (++count == 1) {
            heading = ""
            sub(/^Usage: /, "", line)
            put(words == "" ? ".SH SYNOPSIS" : ".SH " escaped("COMMAND" toupper(words)))
            put(".B " escaped(line))
            put(words == "" ? ".SH DESCRIPTION" : ".PP")
        } else if (line ~ /^[^ ].*:$/) {
            lists_commands = line ~ /^(Commands|Actions)/
            heading = ".SS " escaped(substr(line, 1, length(line) - 1)) "\n"
        } else if (line ~ /^  [^ ]/ && !(words != "" && line ~ /^  --(help|version) /)) {
            put_entry(substr(line, 3))
            split(line, word, " ")
            if (lists_commands && word[1] ~ /^[a-z][a-z-]*$/ && word[1] != "serve")
                commands[++command_count] = word[1]
        } else if (line ~ /^[^ ]/ || line ~ /^   /) {
            if (line ~ /^[^ ]/ && count > 3)
                put(".PP")
            sub(/^ +/, "", line)
            put(escaped(line))
        }
    }
    close(command)
    if (count == 0) {
        print program words " --help printed nothing" > "/dev/stderr"
        exit 1
    }
    for (i = 1; i <= command_count; i++)
        if (has_own_help(words " " commands[i]))
            put_help(words " " commands[i])
}

function has_own_help(words, command, line) {
    command = "\"$PROGRAM\"" words " --help 2>/dev/null"
    command | getline line
    close(command)
    return index(line " ", "Usage: " name words " ") == 1
}

NR == 1 {
    program = ENVIRON["PROGRAM"]
    name = program
    sub(/.*\//, "", name)
    put(".TH " toupper(name) " 1 \"\" \"Zeno " version "\" \"Zeno manual\"")
    put(".SH NAME\n" name " \\- " $0)
    put_help("")
    next
}

{
    put($0)
}
