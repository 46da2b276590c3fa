# Its clock rounds badly at one early moment, which is no matter of haste.
seeds=3000 check 1 --no-assumptions
says 'violated fields-agree: Dial: level'
