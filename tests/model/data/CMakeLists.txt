udonsim_test(data USES data)
