exits 0 udonsim replay underscore.scn
says underscore
check 1 --no-assumptions
says sends-succeed 'Thing: list'
