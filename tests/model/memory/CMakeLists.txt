udonsim_test(memory USES memory search)
