udonsim_test(vm USES vm)
