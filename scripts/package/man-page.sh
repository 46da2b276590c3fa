#!/bin/sh
# Prints the man page, made from the help of the udonsim program given, so that the two cannot differ.
set -eu
udonsim=$1

cat <<END
.TH UDONSIM 1 "" "$("$udonsim" --version)"
.SH NAME
udonsim \- find the networking races in a VRChat world by simulation
.SH SYNOPSIS
.B udonsim
.I COMMAND
.RI [ OPTIONS ]
.SH DESCRIPTION
udonsim runs Udon scripts on simulated clients under many schedules of latency, handoffs,
suspensions and departures. It returns each broken rule as a short scenario that replays exactly.
.PP
.I MODEL
is a name from
.BR "udonsim list" ,
or the path of a .unity scene, a .prefab or a project's folder.
.SH COMMANDS
END
for command in $("$udonsim" --help | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p'); do
    "$udonsim" "$command" --help | sed -e '/^$/d' -e 's/-/\\-/g' \
        -e "1s/^/.SS $command\n/" \
        -e 's/^Usage: \(.*\)/.PP\n.B \1/' \
        -e 's/^  \(\\-[^ ]*\( [^ ][^ ]*\)\{0,1\}\)  */.TP\n.B \1\n/' \
        -e 's/^Example: \(.*\)/.PP\nExample:\n.B \1/'
done
cat <<END
.SH EXIT STATUS
.TP
.B 0
Nothing was violated but known findings.
.TP
.B 1
A violation, or an unmet expect or finds line.
.TP
.B 2
Bad usage or input.
.TP
.B 3
Inconclusive: too little was checked to call it a pass. The output says why.
.SH ENVIRONMENT
.TP
.B NO_COLOR
Turns colour off.
.SH SEE ALSO
The manual, in share/doc/udonsim under the folder that udonsim is installed in.
END
