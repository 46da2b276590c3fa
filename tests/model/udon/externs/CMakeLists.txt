udonsim_test(externs USES world)
