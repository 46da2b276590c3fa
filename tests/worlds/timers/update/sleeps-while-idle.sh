exits 0 udonsim replay --json continuous-sync-sends-unasked.scn
(($(sed -n 's/.*"events": \([0-9]*\).*/\1/p' stdout) < 30))
