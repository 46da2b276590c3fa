// Tells a failure that is news from one that the atlas has counted often enough.
#ifndef FUZZ_EXPLORE_NEWS_H
#define FUZZ_EXPLORE_NEWS_H

#include "fuzz/explore/trip.h"

#include <udonsim/experiment.h>

// Both add what they see to the trip's `failures`.

// By violation: whether it need not be tested.
const bool *us_choose_to_pass_over(const Atlas *atlas, Trip *trip, const UsOutcome *outcome);
// Makes the trip's experiment on the run that it staged, which is the inquiry's.
UsExperimentResult us_seek_news(const Atlas *atlas, Rider *rider, Trip *trip, UsInquiry *inquiry);

#endif
