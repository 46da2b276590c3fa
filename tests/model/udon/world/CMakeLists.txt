udonsim_test(world USES world world_tools pen search)
target_sources(test-world PRIVATE ../load/fixture.c)
