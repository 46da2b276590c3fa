#include "reports/assets.h"

const char us_code_css[] = {
#include "assets/code.css.inc"
};

const char us_diagram_css[] = {
#include "assets/diagram.css.inc"
};

const char us_page_css[] = {
#include "assets/page.css.inc"
};

const char us_page_js[] = {
#include "assets/page.js.inc"
};
