// A first-in first-out list of messages. Zeroed, it is empty.
#ifndef SIM_PLATFORM_FIFO_H
#define SIM_PLATFORM_FIFO_H

#include <udonsim/message.h>

typedef struct Fifo {
    US_LIST(UsMessage) list;
    uint32_t taken;
} Fifo;

static inline uint32_t fifo_length(const Fifo *fifo) {
    return fifo->list.count - fifo->taken;
}

static inline void fifo_add(UsArena *arena, Fifo *fifo, const UsMessage *message) {
    US_PUSH(arena, fifo->list, *message);
}

static inline const UsMessage *fifo_first(const Fifo *fifo) {
    return &fifo->list.items[fifo->taken];
}

static inline UsMessage fifo_take(Fifo *fifo) {
    const UsMessage first = fifo->list.items[fifo->taken++];
    if (fifo->taken == fifo->list.count) {
        fifo->taken = 0;
        fifo->list.count = 0;
    }
    return first;
}

#endif
