// Downloads of strings and images. A client has a queue of each kind, which begins one download
// every five seconds. A download is a runtime object whose members are what its getters give; only
// its content is a stand-in. A queue has a timer for its next turn exactly while it is `is_busy`.
#include "model/udon/components/components.h"

#include "model/udon/components/loading.h"
#include "model/udon/engine/members.h"
#include "model/udon/engine/timers.h"

#include <assert.h>

typedef enum Kind {
    STRINGS,
    IMAGES,
    KIND_COUNT
} Kind;

// VRChat's VRCImageDownloadState and VRCImageDownloadError.
typedef enum State {
    PENDING = 1,
    FAILED,
    COMPLETE,
    UNLOADED
} State;

typedef enum ImageError {
    IMAGE_INVALID_URL = 1,
    IMAGE_DOWNLOAD_ERROR = 3,
    IMAGE_TOO_MANY_REQUESTS = 5
} ImageError;

enum {
    QUEUE_MAX = 1000,
    HTTP_NOT_FOUND = 404
};

typedef struct Download {
    Kind kind;
    UdonValue object;
    UdonValue downloader; // Of an image.
    Behaviour *receiver;  // May be null.
    ImageError error;     // 0 if it succeeds.
} Download;

typedef struct Queue {
    UnityIndexes waiting;
    uint32_t begun_count;
    bool is_busy;
} Queue;

typedef struct Downloads {
    US_LIST(Download) all; // By their timers' numbers.
    Queue queues[KIND_COUNT];
} Downloads;

static Downloads *downloads_of(const Engine *engine) {
    return engine_class_state(engine, &downloads_class);
}

static void put(Engine *engine, UdonValue object, const char *name, UdonValue value) {
    member_set(engine, object, member_key(name), value);
}

static State state_of(Engine *engine, UdonValue object) {
    const UdonValue *state = member_find(engine, object, member_key("State"));
    return state != NULL ? (State)state->integer : PENDING;
}

static void describe_failure(Engine *engine, const Download *download) {
    const UdonValue message = udon_from_utf8(engine->arena, "The download failed");
    if (download->kind == IMAGES) {
        put(engine, download->object, "Error", udon_int(download->error));
        put(engine, download->object, "ErrorMessage", message);
    } else {
        put(engine, download->object, "Error", message);
        put(engine, download->object, "ErrorCode", udon_int(HTTP_NOT_FOUND));
    }
}

static void finish(Engine *engine, const Timer *timer) {
    static const EventId events[KIND_COUNT][2] = {
        [STRINGS] = {EVENT_STRING_LOADED, EVENT_STRING_FAILED},
        [IMAGES] = {EVENT_IMAGE_LOADED, EVENT_IMAGE_FAILED}};
    const Download download = downloads_of(engine)->all.items[timer->number];
    const bool fails = download.error != 0;
    if (state_of(engine, download.object) == UNLOADED) {
        return;
    }
    put(engine, download.object, "State", udon_int(fails ? FAILED : COMPLETE));
    if (fails) {
        describe_failure(engine, &download);
    } else {
        put(engine, download.object, "Progress", udon_single(1));
    }
    engine_stir(engine);
    if (download.receiver != NULL) {
        behaviour_raise(download.receiver, events[download.kind][fails], download.object);
    }
}

static void on_turn(Engine *engine, const Timer *timer);

// VRChat takes from the queue at random. Here that comes with the rest of a load's jitter.
static void begin_next(Engine *engine, Kind kind) {
    Downloads *downloads = downloads_of(engine);
    Queue *queue = &downloads->queues[kind];
    UnityIndexes *waiting = &queue->waiting;
    assert(!queue->is_busy && waiting->count > 0);
    const bool is_shuffled = engine->loop.placed->settings[ENGINE_LOAD_JITTER] > 0;
    const uint32_t at =
        is_shuffled ? (uint32_t)(us_mix(engine->seed - queue->begun_count) % waiting->count) : 0;
    const uint32_t number = waiting->items[at];
    memmove(&waiting->items[at], &waiting->items[at + 1], (--waiting->count - at) * sizeof number);
    const Load outcome = loading_outcome(engine, queue->begun_count++);
    downloads->all.items[number].error = outcome.fails ? IMAGE_DOWNLOAD_ERROR : 0;
    queue->is_busy = true;
    timers_add(engine, outcome.duration, (Timer){.fire = finish, .number = number});
    timers_add(engine, LOAD_INTERVAL, (Timer){.fire = on_turn, .number = kind});
}

static void on_turn(Engine *engine, const Timer *timer) {
    Queue *queue = &downloads_of(engine)->queues[timer->number];
    queue->is_busy = false;
    if (queue->waiting.count > 0) {
        begin_next(engine, (Kind)timer->number);
    }
}

static UdonValue request(UdonCall *call, Download download, UdonValue url, UdonValue receiver) {
    Engine *engine = caller_engine(call);
    Downloads *downloads = downloads_of(engine);
    Queue *queue = &downloads->queues[download.kind];
    const Member members[] = {{member_key("Url"), url},
                              {member_key("UdonBehaviour"), receiver},
                              {member_key("State"), udon_int(PENDING)}};
    const uint32_t number = downloads->all.count;
    download.object = engine_new_object(engine, NULL, members, US_COUNT(members));
    download.receiver = handle_kind(receiver) == HANDLE_COMPONENT
                            ? engine_behaviour(engine, receiver.handle.index)
                            : NULL;
    download.error = is_empty_url(url)                   ? IMAGE_INVALID_URL
                     : queue->waiting.count == QUEUE_MAX ? IMAGE_TOO_MANY_REQUESTS
                                                         : 0;
    US_PUSH(engine->arena, downloads->all, download);
    if (download.error != 0) {
        timers_add(engine, 0, (Timer){.fire = finish, .number = number});
        return download.object;
    }
    US_PUSH(engine->arena, queue->waiting, number);
    if (!queue->is_busy) {
        begin_next(engine, download.kind);
    }
    return download.object;
}

static UdonValue load_string(UdonCall *call) {
    return request(call, (Download){.kind = STRINGS}, call->args[0],
                   call->count > 1 ? call->args[1] : udon_null());
}

static UdonValue download_image(UdonCall *call) {
    Engine *engine = caller_engine(call);
    const Download download = {IMAGES, .downloader = arg_handle(call, 0)};
    const UdonValue object = request(call, download, call->args[1], call->args[3]);
    put(engine, object, "Material", call->args[2]);
    put(engine, object, "TextureInfo", call->args[4]);
    return object;
}

// Of one download, or of all that a downloader began.
static UdonValue dispose(UdonCall *call) {
    Engine *engine = caller_engine(call);
    const Downloads *downloads = downloads_of(engine);
    const UdonValue disposed = arg_handle(call, 0);
    udon_charge(call, downloads->all.count);
    for (uint32_t i = 0; i < downloads->all.count; i++) {
        const Download *download = &downloads->all.items[i];
        if (udon_identical(download->object, disposed) ||
            udon_identical(download->downloader, disposed)) {
            put(engine, download->object, "State", udon_int(UNLOADED));
        }
    }
    return udon_null();
}

static UdonValue get_detail(UdonCall *call) {
    arg_handle(call, 0);
    return get_struct_member(call);
}

// What a download that has not succeeded holds is not documented, so that is a stand-in too.
static UdonValue get_content(UdonCall *call) {
    arg_handle(call, 0);
    udon_cannot_answer(call, "the simulator fetches nothing from the web");
}

static const UdonCaveat made_up = {UDON_APPROXIMATE, "downloads",
                                   .text = "what a download holds is a stand-in"};

#define DETAIL_ROW(name)                                                                           \
    { "get_" name, ".>o", get_detail, .effects = UDON_READS }
#define CONTENT_ROW(name)                                                                          \
    { "get_" name, ".>o", get_content, .caveat = &made_up }

static const UdonRow string_downloader_rows[] = {
    {"LoadUrl", "o?e", load_string, .effects = UDON_CALLS, .needs = NEEDS_DOWNLOADS}};

static const UdonRow image_downloader_rows[] = {
    {"ctor", ">@", .run = construct},
    {"DownloadImage", ".oooo>e", download_image, .effects = UDON_CALLS, .needs = NEEDS_DOWNLOADS},
    {"Dispose", ".", dispose, .effects = UDON_WRITES},
};

static const UdonRow download_rows[] = {
    CONTENT_ROW("Result"),
    CONTENT_ROW("ResultBytes"),
    CONTENT_ROW("SizeInMemoryBytes"),
    DETAIL_ROW("Url"),
    DETAIL_ROW("UdonBehaviour"),
    DETAIL_ROW("State"),
    DETAIL_ROW("Progress"),
    DETAIL_ROW("Error"),
    DETAIL_ROW("ErrorCode"),
    DETAIL_ROW("ErrorMessage"),
    DETAIL_ROW("Material"),
    DETAIL_ROW("TextureInfo"),
    {"Dispose", ".", dispose, .effects = UDON_WRITES},
};

static const UdonTable externs[] = {
    {"VRCSDK3StringLoadingVRCStringDownloader", UDON_ROWS(string_downloader_rows)},
    {"VRCSDK3ImageVRCImageDownloader", UDON_ROWS(image_downloader_rows)},
    {"VRCSDK3StringLoadingIVRCStringDownload VRCSDK3ImageIVRCImageDownload",
     UDON_ROWS(download_rows)},
    {0}};

const ComponentClass downloads_class = {
    "downloads", externs,
    .events = EVENT_BIT(EVENT_STRING_LOADED) | EVENT_BIT(EVENT_STRING_FAILED) |
              EVENT_BIT(EVENT_IMAGE_LOADED) | EVENT_BIT(EVENT_IMAGE_FAILED),
    .state_size = sizeof(Downloads)};
