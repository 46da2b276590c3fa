udonsim_test(pen USES pen search)
