// The peer: `ns3-hold PENDING` runs the hold model on ns-3's core with its priority-queue
// scheduler, and prints the final clock and the CPU seconds that the events took.
#include "bench/hold.h"

#include <ns3/core-module.h>

#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <ctime>

static UsRandom delays;
static int64_t events_left = HOLD_EVENTS;

static void hold() {
    ns3::Simulator::Schedule(ns3::TimeStep(hold_delay(&delays)), &hold);
    if (--events_left == 0) {
        ns3::Simulator::Stop();
    }
}

int main(int argc, char **argv) {
    if (argc != 2) {
        return 2;
    }
    ns3::Simulator::SetScheduler(ns3::ObjectFactory("ns3::PriorityQueueScheduler"));
    for (int i = std::atoi(argv[1]); i > 0; i--) {
        ns3::Simulator::Schedule(ns3::TimeStep(hold_delay(&delays)), &hold);
    }
    const std::clock_t began_at = std::clock();
    ns3::Simulator::Run();
    const double cpu_s = double(std::clock() - began_at) / CLOCKS_PER_SEC;
    std::printf("%" PRId64 " %f\n", ns3::Simulator::Now().GetTimeStep(), cpu_s);
    ns3::Simulator::Destroy();
}
