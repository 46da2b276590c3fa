udonsim_test(externs USES externs)
