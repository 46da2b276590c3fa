exits 0 udonsim check "$scene" --jobs 2 --seeds 4
