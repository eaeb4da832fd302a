#include "tools/report/html.hpp"

#include "engine/core/text.hpp"

#include <fmt/core.h>
#include <nettle/base64.h>

namespace karst::report {
namespace {

constexpr struct {
    std::string_view name;
    std::string_view text;
} style_sheets[] = {
#include "report_style.inc"
};

} // namespace

std::string escaped(std::string_view text, std::size_t max_bytes) {
    if (text.size() > max_bytes) return escaped(shortened(text, max_bytes), max_bytes) + "…";
    std::string html;
    for (const char c : xml_safe(text)) {
        if (std::string_view("&<>\"'").find(c) != std::string_view::npos)
            html += fmt::format("&#{};", int{c});
        else if (static_cast<unsigned char>(c) < ' ' && c != '\n' && c != '\t')
            html += "\uFFFD";
        else
            html += c;
    }
    return html;
}

std::string document(std::string_view title, std::string_view subtitle, std::string_view html) {
    return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="karst-report-version" content="{0}">
<title>{1} · karst</title>
<link rel="icon" href="data:,">
<style>
{2}</style>
</head>
<body>
<header><span class="brand">karst</span><h1>{1}</h1><p>{3}</p></header>
<main>
{4}</main>
</body>
</html>
)",
                       page_format_version, escaped(title), style_sheets[0].text, escaped(subtitle), html);
}

std::string section(std::string_view id, std::string_view heading, std::string_view note, std::string_view html) {
    if (html.empty()) return "";
    return fmt::format("<section id=\"{}\">\n<div class=\"heading\"><h2>{}</h2><p>{}</p></div>\n{}</section>\n", id,
                       escaped(heading), escaped(note), html);
}

std::string box(std::string_view css_class, std::string_view html) {
    return html.empty() ? "" : fmt::format("<div class=\"{}\">{}</div>\n", css_class, html);
}

std::string command_box(std::string_view command) {
    constexpr std::size_t max_command_bytes = 2000;
    if (command.empty()) return "";
    // A line breaks before an option, not between its dashes or before its value.
    std::string html = escaped(command, max_command_bytes);
    constexpr std::string_view option_break = "</span> <span>";
    for (std::size_t at = 0; (at = html.find(" --", at)) != std::string::npos; at += option_break.size())
        html.replace(at, 1, option_break);
    return fmt::format("<code class=\"command\"><span>{}</span></code>", html);
}

std::string statistic(std::string_view name, std::string_view value, std::string_view remark) {
    return box("statistic", fmt::format("<span>{}</span><b>{}</b><small>{}</small>", escaped(name), escaped(value),
                                        escaped(remark)));
}

std::string meter(double share, std::string_view css_class) {
    if (share <= 0) return R"(<span class="meter"></span>)";
    return fmt::format(R"(<span class="meter"><i class="{}" style="width:{:.2f}%"></i></span>)", css_class,
                       100 * share);
}

std::string ranked_row(std::string_view name_html, double share, std::string_view css_class, std::string_view figures) {
    return box("row",
               fmt::format("<span>{}</span>{}<span>{}</span>", name_html, meter(share, css_class), escaped(figures)));
}

std::string legend_key(std::string_view style, std::string_view meaning) {
    return fmt::format(R"(<span><i style="{}"></i>{}</span>)", style, escaped(meaning));
}

std::string data_url(std::string_view media_type, std::string_view bytes) {
    std::string text(BASE64_ENCODE_RAW_LENGTH(bytes.size()), '\0');
    base64_encode_raw(text.data(), bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data()));
    return fmt::format("data:{};base64,{}", media_type, text);
}

} // namespace karst::report
