# refused RULE CAUSE...
refused() {
    printf '# A comment.\n%s\n' "$1" >rules.txt
    check 2 --rules rules.txt
    says 'rules.txt:2: ' "${@:2}"
}

refused 'eventualy Thing.ok' 'did you mean "eventually"'
refused 'always Thng.one == 1' 'unknown object "Thng"; did you mean "Thing"'
refused 'always Thing.tent > 0' 'unknown variable "tent"; did you mean "tenth"'
refused 'always Thing.list.Al(n => n > 0)' 'unknown method "Al"; did you mean "All"'
refused 'always IsPresnt(Thing.one)' 'did you mean "IsPresent"'
refused 'always PlayerCont == 1' 'did you mean "PlayerCount"'
refused 'always Thing.list.All(seat => saet > 0)' 'did you mean "seat"'
refused 'always tenth > 0' 'as in "Thing".tenth'
refused 'always vra Thing one = 1' 'unknown observable "vra"; did you mean "var"'
refused 'always Panel/Sign.one == 1' 'a path goes in double quotes'
refused 'always Thing (1).one == 1' 'a path goes in double quotes'
refused 'always Networking.IsMaster' 'it has LocalId, MasterId'
refused 'always Thing.IsOpen()' "none of a script's methods"

refused 'always Thing.one' '`Thing.one` is an int, but this needs something that is true or false'
refused 'always Thing.one == "1"' 'is an int, but `"1"` is of type string'
refused 'always Thing.one && Thing.ok' '&& takes bools'
refused 'always Thing.one != null' 'never null'
refused 'always Thing.list == Thing.none' 'compare its elements'
refused 'always Thing.list.All(n => n)' 'All needs a bool'
refused 'always Thing.list[0.5f] == 0' 'an index is an integer'
refused 'always Thing.place == Thing.place' 'compare their components'
refused 'always Thing.boxed < 4' 'cast it first'
refused 'always Thing.huge > Thing.one' 'ulong'
refused 'always Thing.tenth <= 0.1' 'no float is exactly 0.1'
refused 'always Sum(Thing.list) == 7' '.Sum()'
refused 'always Thing.doors.Length == 0' 'cannot be observed'
refused 'always Text(Panel) == ""' 'has no text'
refused 'always 1 + 1 == 2' 'names nothing in the world'

refused 'always Thing.one = 1' 'did you mean "=="'
refused 'always (Thing.one == 1' '")" must come after `(Thing.one == 1`, but the line ends'
refused 'always Thing.ok and Thing.ok' 'not `and`'
refused 'always Thing.one == 99999999999999999999' 'is not a number that'
refused 'always Thing.word == “a”' '“ is not C#'
refused 'always active "Pan*" = true' 'only `agree` takes *'

repeat() { printf -- "$1%.0s" $(seq "$2"); }
refused "always $(repeat '(' 33)Thing.ok$(repeat ')' 33)" 'limit of 32 levels'
refused "always $(repeat '!' 33)Thing.ok" 'limit of 32 levels'
refused "always Thing.ok$(repeat ' || true' 499)" 'limit of 1000 names'
refused "always Thing.word == \"$(repeat a 10000)\"" 'limit of 10000 bytes'
echo "always $(repeat '(' 32)Thing.one == 1$(repeat ')' 32)" >rules.txt
echo "always Thing.ok$(repeat ' || true' 498)" >>rules.txt
seeds=5 check 0 --rules rules.txt
