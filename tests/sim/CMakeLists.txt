udonsim_test(sim USES props sim)
