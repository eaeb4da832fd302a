#include "tools/view/server.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <array>
#include <charconv>
#include <civetweb.h>

namespace karst::view {
namespace {

/// The page loads nothing from elsewhere, and no other page may load or frame what is served. Nothing is cached, as the
/// port may serve another world next.
constexpr const char* common_headers =
    "Cache-Control: no-store\r\n"
    "Content-Security-Policy: default-src 'self'; img-src 'self' data:; frame-ancestors 'none'\r\n"
    "Cross-Origin-Resource-Policy: same-origin\r\n"
    "X-Content-Type-Options: nosniff\r\n";

std::string header_of(const mg_connection* connection, const char* name) {
    const char* value = mg_get_header(connection, name);
    return value != nullptr ? lower_case(value) : "";
}

/// With any port, which a tunnel may have changed.
bool names_this_machine(std::string_view host) {
    const std::size_t colon = host.find(':');
    const std::string_view name = host.substr(0, colon);
    return (name == "127.0.0.1" || name == "localhost") &&
           (colon == host.npos || parse_unsigned(host.substr(colon + 1)));
}

Reply refusal(int status, std::string why) { return {.body = std::move(why), .status = status}; }

Reply reply_to(const mg_connection* connection, const Server::Handler& handler) try {
    const mg_request_info& asked = *mg_get_request_info(connection);
    const std::string_view method = asked.request_method;
    const Request request{asked.local_uri != nullptr ? asked.local_uri : "",
                          asked.query_string != nullptr ? asked.query_string : ""};
    if (!names_this_machine(header_of(connection, "Host")))
        return refusal(403, "karst view answers only to the names 127.0.0.1 and localhost");
    if (header_of(connection, "Sec-Fetch-Site").ends_with("-site") && request.path != "/")
        return refusal(403, "another site may only link to the map");
    if (method != "GET" && method != "HEAD") return refusal(405, "karst view only shows a world");
    return handler(request);
} catch (const Error& error) {
    return refusal(400, error.what());
} catch (const std::exception& error) {
    return refusal(500, error.what());
}

int serve(mg_connection* connection) {
    const mg_request_info& asked = *mg_get_request_info(connection);
    const Reply reply = reply_to(connection, *static_cast<const Server::Handler*>(asked.user_data));
    mg_response_header_start(connection, reply.status);
    mg_response_header_add_lines(connection, common_headers);
    mg_response_header_add(connection, "Content-Type", reply.media_type.c_str(), -1);
    mg_response_header_add(connection, "Content-Length", std::to_string(reply.body.size()).c_str(), -1);
    mg_response_header_send(connection);
    if (std::string_view(asked.request_method) != "HEAD") mg_write(connection, reply.body.data(), reply.body.size());
    return reply.status;
}

} // namespace

int Request::number(const char* name, int least, int most) const {
    std::array<char, 16> text{};
    const int length = mg_get_var(query.data(), query.size(), name, text.data(), text.size());
    const char* end = text.data() + std::max(length, 0);
    int value = 0;
    const auto [stop, fault] = std::from_chars(text.data(), end, value);
    if (fault != std::errc() || stop != end || value < least || value > most)
        throw Error(concat(name, ": expected a whole number from ", least, " to ", most));
    return value;
}

Server::Server(const std::vector<int>& ports, Handler handler) : handler_(std::move(handler)) {
    mg_init_library(0);
    mg_callbacks callbacks{};
    callbacks.begin_request = serve; // it takes every request, so the library serves no file
    for (const int port : ports) {
        const std::string place = concat("127.0.0.1:", port);
        std::array<const char*, 7> options{"listening_ports", place.c_str(), "num_threads", "16",
                                           "tcp_nodelay",     "1",           nullptr};
        context_ = mg_start(&callbacks, &handler_, options.data());
        if (context_ != nullptr) return;
    }
    throw Error(
        concat("cannot listen on port ", ports.back(), " of 127.0.0.1; it may be in use, and --port gives another"));
}

Server::~Server() { mg_stop(context_); }

std::string Server::address() const {
    mg_server_port listening{};
    mg_get_server_ports(context_, 1, &listening);
    return concat("http://127.0.0.1:", listening.port, '/');
}

} // namespace karst::view
