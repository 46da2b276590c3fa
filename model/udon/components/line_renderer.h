// LineRenderer's points. A TrailRenderer has the same members.
#ifndef MODEL_UDON_COMPONENTS_LINE_RENDERER_H
#define MODEL_UDON_COMPONENTS_LINE_RENDERER_H

#include "model/props/line_renderer.h"
#include "model/udon/components/components.h"

LineRenderer *line_renderer_points(Engine *engine, uint32_t renderer);

#endif
