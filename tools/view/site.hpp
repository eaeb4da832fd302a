#pragma once
// What `karst view` serves. page/world.js gives the shape of each answer.

#include "engine/world/atlas/summary.hpp"
#include "tools/view/server.hpp"

#include <mutex>

namespace karst::view {

class Site {
public:
    /// `threads` are for work on the whole world.
    Site(WorldSource world, std::string name, int threads);

    /// Any threads may ask at once. Throws Error for a bad request.
    [[nodiscard]] Reply answer(const Request& request) const;

private:
    [[nodiscard]] std::string facts() const;
    [[nodiscard]] std::string summary() const;
    [[nodiscard]] std::string piece(const Request& request) const;
    [[nodiscard]] std::string cell(const Request& request) const;
    [[nodiscard]] std::string nearest(const Request& request) const;
    [[nodiscard]] Point cell_of(const Request& request) const;

    WorldSource world_;
    std::string name_;
    int threads_;
    bool has_stored_summary_;
    mutable std::mutex summary_mutex_;
    mutable std::optional<WorldSummary> summary_; ///< made at the first request if the file has none
};

} // namespace karst::view
