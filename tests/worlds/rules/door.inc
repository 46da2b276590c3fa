# A door that anyone can shut. Each program has its own way of opening it again, or none.
.include common.inc
shut: %bool, false
.sync shut, none
.define Become Claim ; COPY, $1, shut ; RequestSerialization self
