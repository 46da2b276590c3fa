// Video players, Unity's and AVPro alike. Each is in one phase, and its clock is a position and the
// time at which that held, so a playing video needs no frames. Whatever happens later is a notice
// on the engine's timers. A new URL or a Stop begins a new generation, in which older notices are
// void. Events never come from inside the call that caused them.
#include "model/udon/components/components.h"

#include "model/udon/components/loading.h"
#include "model/udon/engine/members.h"
#include "model/udon/engine/timers.h"

#include <assert.h>

typedef enum Phase {
    EMPTY,
    LOADING,
    STOPPED, // It is ready from here on.
    PAUSED,
    PLAYING
} Phase;

// VRChat's VideoError.
typedef enum VideoError {
    ERROR_INVALID_URL = 1,
    ERROR_ACCESS_DENIED = 2,
    ERROR_RATE_LIMITED = 4
} VideoError;

typedef struct Video {
    uint32_t component;
    uint32_t generation;
    Phase phase;
    UdonValue url; // The last that was asked for, to which Play returns after a Stop.
    bool plays_when_ready;
    bool has_woken; // Its saved URL has been seen to.
    UsTime position;
    UsTime position_at;
    UsTime end_check_at; // When the earliest notice of its end is due; US_NEVER if none is.
} Video;

typedef struct Notice {
    Video *video;
    uint32_t generation;
    EventId event;
    VideoError error;
} Notice;

typedef struct Videos {
    US_LIST(Notice) notices; // By their timers' numbers.
    uint32_t load_count;
    UsTime next_load_at; // The limit is shared by all of a client's video players.
} Videos;

static void *new_state(Engine *engine, uint32_t component, const void *original) {
    (void)original; // A copy starts empty.
    Video *video = US_NEW(engine->arena, Video, 1);
    *video = (Video){component, .end_check_at = US_NEVER};
    return video;
}

static UsTime length_of(const Engine *engine) {
    return engine->loop.placed->settings[ENGINE_VIDEO_LENGTH];
}

static UsTime position_of(const Engine *engine, const Video *video) {
    const UsTime played = video->phase == PLAYING ? us_now(engine->client) - video->position_at : 0;
    return us_earlier(video->position + played, length_of(engine));
}

static void on_notice(Engine *engine, const Timer *timer);

static void post(Engine *engine, Video *video, UsTime delay, EventId event, VideoError error) {
    Videos *videos = engine_class_state(engine, &video_player_class);
    timers_add(engine, delay, (Timer){.fire = on_notice, .number = videos->notices.count});
    US_PUSH(engine->arena, videos->notices, ((Notice){video, video->generation, event, error}));
}

static void announce(Engine *engine, Video *video, EventId event) {
    if ((engine->world->events_taken & EVENT_BIT(event)) != 0) {
        post(engine, video, 0, event, 0);
    }
}

// A notice that turns out to be early posts the next, so seeking every frame adds no timers.
static void move_to(Engine *engine, Video *video, Phase phase, UsTime position) {
    assert(position >= 0 && position <= length_of(engine));
    video->phase = phase;
    video->position = position;
    video->position_at = us_now(engine->client);
    const UsTime left = length_of(engine) - position;
    if (phase == PLAYING && video->position_at + left < video->end_check_at) {
        video->end_check_at = video->position_at + left;
        post(engine, video, left, EVENT_VIDEO_END, 0);
    }
    engine_stir(engine);
}

static void unload(Engine *engine, Video *video) {
    video->generation++;
    video->end_check_at = US_NEVER;
    move_to(engine, video, EMPTY, 0);
}

static void load(Engine *engine, Video *video, UdonValue url, bool plays_when_ready) {
    Videos *videos = engine_class_state(engine, &video_player_class);
    if (is_empty_url(url) || us_now(engine->client) < videos->next_load_at) {
        post(engine, video, 0, EVENT_VIDEO_ERROR,
             is_empty_url(url) ? ERROR_INVALID_URL : ERROR_RATE_LIMITED);
        return;
    }
    const Load outcome = loading_outcome(engine, videos->load_count++);
    videos->next_load_at = us_now(engine->client) + LOAD_INTERVAL;
    unload(engine, video);
    video->phase = LOADING;
    video->url = url;
    video->plays_when_ready = plays_when_ready;
    post(engine, video, outcome.duration, outcome.fails ? EVENT_VIDEO_ERROR : EVENT_VIDEO_READY,
         ERROR_ACCESS_DENIED);
}

static void play(Engine *engine, Video *video) {
    const Phase phase = video->phase;
    if (phase == LOADING) {
        video->plays_when_ready = true;
    } else if (phase == EMPTY && !is_empty_url(video->url)) {
        // The URL has been resolved already, so neither the limit nor a failure applies.
        video->phase = LOADING;
        video->plays_when_ready = true;
        post(engine, video, 0, EVENT_VIDEO_READY, 0);
    } else if (phase == STOPPED || phase == PAUSED) {
        move_to(engine, video, PLAYING, video->position < length_of(engine) ? video->position : 0);
        if (phase == STOPPED) {
            announce(engine, video, EVENT_VIDEO_START);
        }
        announce(engine, video, EVENT_VIDEO_PLAY);
    }
}

static void tell(Engine *engine, const Video *video, EventId event, UdonValue argument) {
    behaviour_raise_on(engine, engine_component(engine, video->component)->object, event, argument);
}

static void become_ready(Engine *engine, Video *video) {
    const uint32_t generation = video->generation;
    assert(video->phase == LOADING);
    move_to(engine, video, STOPPED, 0);
    tell(engine, video, EVENT_VIDEO_READY, udon_null());
    if (video->generation == generation && video->plays_when_ready) {
        play(engine, video);
    }
}

static void check_for_end(Engine *engine, Video *video) {
    if (us_now(engine->client) + us_frame_period(engine->client) < video->end_check_at) {
        return; // An earlier notice has taken this one's place, and posted another since.
    }
    video->end_check_at = US_NEVER;
    if (video->phase != PLAYING) {
        return;
    }
    if (position_of(engine, video) < length_of(engine)) {
        move_to(engine, video, PLAYING, position_of(engine, video));
        return;
    }
    const bool loops = member_flag(engine, video->component, "Loop");
    move_to(engine, video, loops ? PLAYING : STOPPED, loops ? 0 : length_of(engine));
    tell(engine, video, loops ? EVENT_VIDEO_LOOP : EVENT_VIDEO_END, udon_null());
}

static void report_error(Engine *engine, Video *video, VideoError error) {
    if (error == ERROR_ACCESS_DENIED) { // The others refused a URL, and left the video as it was.
        video->url = udon_null();
        unload(engine, video);
    }
    tell(engine, video, EVENT_VIDEO_ERROR, udon_enum(engine->world->video_error_type, error));
}

static void on_notice(Engine *engine, const Timer *timer) {
    const Videos *videos = engine_class_state(engine, &video_player_class);
    const Notice notice = videos->notices.items[timer->number];
    if (notice.generation != notice.video->generation ||
        engine_is_destroyed(engine, notice.video->component)) {
        return;
    }
    switch (notice.event) {
    case EVENT_VIDEO_READY: become_ready(engine, notice.video); break;
    case EVENT_VIDEO_END: check_for_end(engine, notice.video); break;
    case EVENT_VIDEO_ERROR: report_error(engine, notice.video, notice.error); break;
    default: tell(engine, notice.video, notice.event, udon_null()); break;
    }
}

static const char *saved_url(const SavedComponent *saved) {
    const bool is_video_player =
        us_same(saved->name, "VRCUnityVideoPlayer") || us_same(saved->name, "VRCAVProVideoPlayer");
    const UnityProperty *url = is_video_player ? unity_get(saved->properties, "videoURL") : NULL;
    return url != NULL ? unity_text(url, "url") : "";
}

static void prepare(World *world) {
    world->video_error_type = udon_type(&world->types, "VRCSDK3ComponentsVideoVideoError");
    for (uint32_t i = 0; i < world->scene_component_count; i++) {
        if (saved_url(world->components.items[i].saved)[0] != '\0') {
            US_PUSH(world->arena, world->videos_with_urls, i);
            world->needs |= NEEDS_VIDEO;
        }
    }
}

// A video player loads its saved URL when it is first active.
static void wake_videos(Engine *engine) {
    const UnityIndexes *videos = &engine->world->videos_with_urls;
    for (uint32_t i = 0; i < videos->count; i++) {
        const uint32_t component = videos->items[i];
        Video *video = engine_component_state(engine, component, &video_player_class);
        if (video != NULL && !video->has_woken && engine_is_enabled(engine, component) &&
            engine_is_active(engine, engine_component(engine, component)->object)) {
            UdonValue url = udon_from_utf8(engine->arena,
                                           saved_url(engine_component(engine, component)->saved));
            url.type = &udon_builtin[UDON_URL];
            video->has_woken = true;
            load(engine, video, url, member_flag(engine, component, "autoPlay"));
        }
    }
}

static void wake_videos_later(Engine *engine, const Timer *timer) {
    (void)timer;
    wake_videos(engine);
}

static void on_engine_made(Engine *engine) {
    if (engine->world->videos_with_urls.count > 0) {
        timers_add(engine, 0, (Timer){.fire = wake_videos_later});
    }
}

static Video *arg_video(UdonCall *call) {
    Video *video =
        engine_component_state(caller_engine(call), arg_component(call, 0), &video_player_class);
    if (video == NULL) {
        udon_cannot_answer(call, "it is given a component of an unexpected class");
    }
    return video;
}

typedef enum Loading {
    ONLY_LOADS,
    THEN_PLAYS
} Loading;

static UdonValue load_url(UdonCall *call) {
    Video *video = arg_video(call);
    video->has_woken = true;
    load(caller_engine(call), video, call->args[1], call->variant == THEN_PLAYS);
    return udon_null();
}

static UdonValue play_video(UdonCall *call) {
    play(caller_engine(call), arg_video(call));
    return udon_null();
}

static UdonValue pause_video(UdonCall *call) {
    Engine *engine = caller_engine(call);
    Video *video = arg_video(call);
    video->plays_when_ready = false;
    if (video->phase == PLAYING) {
        move_to(engine, video, PAUSED, position_of(engine, video));
        announce(engine, video, EVENT_VIDEO_PAUSE);
    }
    return udon_null();
}

static UdonValue stop_video(UdonCall *call) {
    Video *video = arg_video(call);
    if (video->phase == LOADING) {
        video->url = udon_null();
    }
    if (video->phase != EMPTY) {
        unload(caller_engine(call), video);
    }
    return udon_null();
}

static UdonValue set_time(UdonCall *call) {
    Engine *engine = caller_engine(call);
    Video *video = arg_video(call);
    if (video->phase >= STOPPED) {
        move_to(engine, video, video->phase,
                us_earlier(delay_of(call->args[1].single), length_of(engine)));
    }
    return udon_null();
}

static UdonValue get_time(UdonCall *call) {
    const Video *video = arg_video(call);
    call->machine->watch.has_polled |= video->phase == PLAYING;
    return number_result(call, (double)position_of(caller_engine(call), video) / US_SECOND);
}

static UdonValue get_duration(UdonCall *call) {
    const UsTime length = arg_video(call)->phase >= STOPPED ? length_of(caller_engine(call)) : 0;
    return number_result(call, (double)length / US_SECOND);
}

static UdonValue has_reached_phase(UdonCall *call) {
    return udon_bool(arg_video(call)->phase >= (Phase)call->variant);
}

static const UdonCaveat any_video = {
    UDON_APPROXIMATE, "video",
    .text = "every URL is a video of `video-length`, which never stalls; none is a live stream"};

static const UdonRow rows[] = {
    {"LoadURL", ".o", load_url, ONLY_LOADS, UDON_SETS | UDON_CALLS, &any_video,
     .needs = NEEDS_VIDEO},
    {"PlayURL", ".o", load_url, THEN_PLAYS, UDON_SETS | UDON_CALLS, &any_video,
     .needs = NEEDS_VIDEO},
    {"Play", ".", play_video, .effects = UDON_SETS},
    {"Pause", ".", pause_video, .effects = UDON_SETS},
    {"Stop", ".", stop_video, .effects = UDON_SETS},
    {"SetTime", ".f", set_time, .effects = UDON_SETS},
    {"GetTime", ".", get_time, .effects = UDON_READS},
    {"GetDuration", ".", get_duration, .effects = UDON_READS},
    {"get_IsPlaying", ".", has_reached_phase, PLAYING, .effects = UDON_READS},
    {"get_IsReady", ".", has_reached_phase, STOPPED, .effects = UDON_READS},
    PROPERTY_ROWS("Loop"),
    PROPERTY_ROWS_WITH("EnableAutomaticResync", .variant = AT_ZERO),
};

static const UdonTable externs[] = {
    {"VRCSDK3VideoComponentsBaseBaseVRCVideoPlayer", UDON_ROWS(rows)}, {0}};

const ComponentClass video_player_class = {
    "VRCVideoPlayer",
    externs,
    .events = EVENT_BIT(EVENT_VIDEO_READY) | EVENT_BIT(EVENT_VIDEO_START) |
              EVENT_BIT(EVENT_VIDEO_PLAY) | EVENT_BIT(EVENT_VIDEO_PAUSE) |
              EVENT_BIT(EVENT_VIDEO_END) | EVENT_BIT(EVENT_VIDEO_LOOP) |
              EVENT_BIT(EVENT_VIDEO_ERROR),
    .prepare = prepare,
    .state_size = sizeof(Videos),
    .new_state = new_state,
    .on_engine_made = on_engine_made,
    .on_hierarchy_changed = wake_videos};
