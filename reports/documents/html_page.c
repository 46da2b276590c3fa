// The frame of a page: one file that may fetch nothing.
#include "reports/assets.h"
#include "reports/documents/html.h"

void html_begin_page(UsText *html, const char *title) {
    us_markup(html,
              "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
              "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
              "img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
              "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
              "<link rel=\"icon\" href=\"data:,\">\n<title>%s</title>\n",
              title);
    us_text_format(html, "<style>\n%s%s%s</style>\n</head>\n<body>\n<main>\n", us_page_css,
                   us_code_css, us_diagram_css);
}

const char *html_end_page(UsText *html) {
    us_text_format(html, "</main>\n<script>\n%s</script>\n</body>\n</html>\n", us_page_js);
    return html->chars;
}

void html_add_diagram(UsText *html, const UsDiagram *diagram) {
    us_text_format(html,
                   "<figure>\n%s"
                   "<script type=\"application/json\">%s</script>\n</figure>\n",
                   diagram->html, diagram->steps);
}

void html_add_command(UsText *html, const char *command) {
    us_markup(html, "<pre class=\"command copyable\">%s</pre>\n", command);
}

const char *us_replay_html(UsArena *arena, const char *title, const char *outcome,
                           const char *scenario, const UsDiagram *diagram) {
    UsText html = {.arena = arena};
    html_begin_page(&html, title);
    us_markup(&html,
              "<header><p class=\"brand\">udonsim replay</p><h1>%s</h1><p>%s</p></header>\n"
              "<details class=\"more\"><summary>The scenario</summary><pre class=\"scenario "
              "copyable\">%s</pre></details>\n",
              title, outcome, scenario);
    html_add_diagram(&html, diagram);
    return html_end_page(&html);
}
