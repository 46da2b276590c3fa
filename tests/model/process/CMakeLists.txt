udonsim_test(process USES process search)
