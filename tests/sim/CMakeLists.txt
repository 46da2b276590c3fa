udonsim_test(sim USES process search props sim)
