udonsim_test(udon-load USES udon_load world_tools)
