// The conditions of a run: settings, assumptions about VRChat, and a seeded bug if any.
#ifndef UDONSIM_CONFIG_H
#define UDONSIM_CONFIG_H

#include <udonsim/time.h>

#include <stdbool.h>

typedef enum UsSettingId {
    US_LATENCY,
    US_JITTER,
    US_JITTER_SEED,
    US_FRAME,
    US_SYNC_DELAY,
    US_ACK_DELAY,
    US_RESTORE_DELAY,
    US_CONTINUOUS_PERIOD,
    US_SETTLE,
    US_IDLE_FRAME,
    US_PLATFORM_SETTING_COUNT, // A model's settings are numbered on from here.
    US_SETTINGS_MAX = 24
} UsSettingId;

// Unity's clock loses time in a frame of more than a third of a second.
#define US_IDLE_FRAME_MAX (320 * US_MS)

typedef enum UsSettingType {
    US_SETTING_DURATION,
    US_SETTING_COUNT,
    US_SETTING_DECIMAL, // Held in millionths.
    US_SETTING_SWITCH,
    US_SETTING_CHOICE, // Held as a position among `words`; `min` and `max` do not apply.
    US_SETTING_SEED    // Any 64 bits; `min` and `max` do not apply.
} UsSettingType;

typedef struct UsSetting {
    const char *name;
    UsSettingType type;
    int64_t standard;
    int64_t min;
    int64_t max;
    int64_t drawn_min; // What a search draws from. If both are 0, it leaves the setting alone.
    int64_t drawn_max;
    const char *about;
    const char *const *words; // Of a choice. Ends with null.
} UsSetting;

// Named for the harsher reading. Value 0 is always the default, and the kindest.
typedef enum UsAssumptionId {
    US_SET_OWNER_CONFIRMED,
    US_EARLY_WRITE_DROPPED,
    US_FIRST_CLAIM_WINS,
    US_SLEEPER_CLAIM_WAITS,
    US_LATE_PACKET_APPLIED,
    US_LANES_SEPARATE,
    US_LEAVE_ORDER,
    US_SLEEPING_HEIR_ALLOWED,
    US_SLEEPER_EVENTS_DROPPED,
    US_WAKE_TIMERS_FIRST,
    US_OWNER_TARGET_SENDER,
    US_UNSENT_SNAPSHOT_SENT,
    US_TIMER_CLOCK_DRIFTING,
    US_PACKET_LOSS_POSSIBLE,
    US_THEFT_SILENT,
    // A search draws those from here on only for a model that asks for them.
    US_SNAPSHOT_ORDER_REVERSED,
    US_JOIN_SNAPSHOT_LOST,
    US_LOADING_EVENTS_DROPPED,
    US_HANDOVER_OVERLAPPING,
    US_INACTIVE_SEND_WAITS,
    US_EARLY_PACKET,
    US_EXIT_PLAYER_NULL,
    US_ASSUMPTION_COUNT,
    US_COMMON_ASSUMPTION_COUNT = US_SNAPSHOT_ORDER_REVERSED
} UsAssumptionId;

// What becomes of a packet for a behaviour that has not started.
typedef enum UsEarlyPacket {
    US_EARLY_PACKET_MERGED,
    US_EARLY_PACKET_OVERWRITES,
    US_EARLY_PACKET_UNANNOUNCED
} UsEarlyPacket;

typedef enum UsLeaveOrder {
    US_TRANSFER_FIRST,
    US_LEFT_FIRST,
    US_LEFT_ONLY
} UsLeaveOrder;

enum {
    US_ASSUMPTION_VALUES_MAX = 3
};

typedef struct UsAssumption {
    const char *name;
    const char *values[US_ASSUMPTION_VALUES_MAX + 1]; // Ends with null.
    const char *about;
    // What each value but the first supposes of VRChat, as a sentence.
    const char *meanings[US_ASSUMPTION_VALUES_MAX - 1];
} UsAssumption;

// A set of assumptions or settings, one bit each.
typedef uint32_t UsSet;
#define US_BIT(id) (UINT32_C(1) << (id))

typedef struct UsConfig {
    int64_t settings[US_SETTINGS_MAX];
    uint8_t assumed[US_ASSUMPTION_COUNT];
    uint32_t mutant; // 0 for none, else one more than its row in the model's table.
} UsConfig;

extern const UsSetting us_platform_settings[US_PLATFORM_SETTING_COUNT];
extern const UsAssumption us_assumptions[US_ASSUMPTION_COUNT];

bool us_same_config(const UsConfig *a, const UsConfig *b);
// Those that are not at their default.
UsSet us_assumed_set(const UsConfig *config);
void us_drop_assumptions(UsConfig *config, UsSet dropped);

#endif
