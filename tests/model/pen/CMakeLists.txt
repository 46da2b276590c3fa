udonsim_test(pen USES pen)
