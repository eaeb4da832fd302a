#pragma once
// HTTP for this machine alone.

#include <functional>
#include <memory>
#include <string>
#include <vector>

struct mg_context;

namespace karst::view {

struct Request {
    std::string path;
    std::string query;

    /// A whole number of the query. Throws Error if it is missing or out of range.
    [[nodiscard]] int number(const char* name, int least, int most) const;
};

struct Reply {
    std::string body;
    std::string media_type = "text/plain; charset=utf-8";
    int status = 200;
};

/// Listens on 127.0.0.1, and answers only a GET or HEAD that names that host or localhost. So a page elsewhere cannot
/// read from it by pointing a name of its own at this machine.
class Server {
public:
    /// It is called on several threads at once. What it throws becomes a reply with the message.
    using Handler = std::function<Reply(const Request&)>;

    /// Takes the first of the ports that is free; 0 stands for any. Throws Error if there is none.
    Server(const std::vector<int>& ports, Handler handler);
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;
    ~Server();

    /// "http://127.0.0.1:8150/"
    [[nodiscard]] std::string address() const;

private:
    Handler handler_;
    mg_context* context_ = nullptr;
};

} // namespace karst::view
