// Texts, images and the rest of the UI that takes no input. They hold what scripts set.
#include "model/udon/components/components.h"

#include "model/udon/engine/members.h"

static UdonValue set_text(UdonCall *call) {
    return store_member(call, member_key("text"), call->args[1]);
}

static UdonValue get_rect_transform(UdonCall *call) {
    return component_handle(engine_object(caller_engine(call), arg_object(call, 0))->transform);
}

static const UdonRow graphic_rows[] = {
    PROPERTY_ROWS("text"),
    {"SetText", ".s?b", .run = set_text, .effects = UDON_SETS},
    {"get_rectTransform", ".", .run = get_rect_transform},
    PROPERTY_ROWS_WITH("color", .data = "m_fontColor"),
    PROPERTY_ROWS_WITH("alpha", .data = "m_fontColor.a"),
    PROPERTY_ROWS_WITH("fontSize", .data = "m_FontData.m_FontSize"),
    PROPERTY_ROWS("raycastTarget"),
    PROPERTY_ROWS("sprite"),
    PROPERTY_ROWS("fillAmount"),
    PROPERTY_ROWS("texture"),
    PROPERTY_ROWS("uvRect"),
    INERT_ROW("CrossFadeAlpha", ".*"),
    INERT_ROW("CrossFadeColor", ".*"),
    INERT_ROW("ForceMeshUpdate", ".*"),
    INERT_ROW("SetNativeSize", "."),
};

static const UdonRow canvas_rows[] = {PROPERTY_ROWS("sortingOrder"),
                                      INERT_ROW("ForceUpdateCanvases", "")};
static const UdonRow group_rows[] = {PROPERTY_ROWS("alpha"), PROPERTY_ROWS("interactable"),
                                     PROPERTY_ROWS("blocksRaycasts")};
static const UdonRow toggle_group_rows[] = {PROPERTY_ROWS("allowSwitchOff")};
static const UdonRow scroll_rows[] = {PROPERTY_ROWS("content"),
                                      PROPERTY_ROWS("viewport"),
                                      PROPERTY_ROWS("verticalScrollbar"),
                                      PROPERTY_ROWS("horizontalScrollbar"),
                                      PROPERTY_ROWS("verticalNormalizedPosition"),
                                      PROPERTY_ROWS("horizontalNormalizedPosition")};
static const UdonRow layout_rows[] = {INERT_ROW("ForceRebuildLayoutImmediate", "*"),
                                      INERT_ROW("MarkLayoutForRebuild", "*")};

static const UdonTable externs[] = {
    {"UnityEngineUIGraphic UnityEngineTextMesh", UDON_ROWS(graphic_rows)},
    {"UnityEngineCanvas", UDON_ROWS(canvas_rows)},
    {"UnityEngineCanvasGroup", UDON_ROWS(group_rows)},
    {"UnityEngineUIToggleGroup", UDON_ROWS(toggle_group_rows)},
    {"UnityEngineUIScrollRect", UDON_ROWS(scroll_rows)},
    {"UnityEngineUILayoutRebuilder", UDON_ROWS(layout_rows)},
    {0}};

const ComponentClass graphic_class = {"Graphic", .externs = externs};
