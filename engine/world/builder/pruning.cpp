// A region's size is known only in the band where it ends. So one sweep goes down the world, noting on disk which part
// each node joins, and a second goes back up and hands each fate to the bands above.

#include "engine/world/builder/pruning.hpp"

namespace karst {

using world_format::bytes_of;
using world_format::value_at;

Pruning::Pruning(const Tiling& tiling, bool join_corners, std::optional<std::int64_t> least_area,
                 const OutlineSource& outlines, RecordLog& scratch)
    : tiling_(tiling), least_area_(least_area) {
    scratch.keep_first(0);
    Stitcher stitcher(tiling, join_corners);
    std::vector<Size> sizes; // by node of the band
    for (int tile = 0; tile < tiling.count(); ++tile) {
        const Outline outline = outlines(tile);
        first_node_.push_back(stitcher.add(tile, outline));
        for (const Outline::Node& node : outline.nodes) {
            const Point first = node.first.in(tiling.area(tile));
            sizes.push_back({node.area, {first.y, first.x}});
        }
        regions_left_ += outline.inner_regions;
        if (stitcher.band_is_full()) measure_band(stitcher.close_band(), sizes, scratch);
    }
    if (!least_area && largest_.area > 0) regions_left_ = 1;
    scratch.flush();
    hand_back_fates(scratch);
}

void Pruning::measure_band(const Stitcher::Band& band, std::vector<Size>& sizes, RecordLog& scratch) {
    std::vector<Size> parts(band.parts);
    for (std::size_t node = 0; node < sizes.size(); ++node) {
        Size& part = parts[band.part_of[node]];
        part = {part.area + sizes[node].area, std::min(part.first, sizes[node].first)};
    }
    const auto is_large_enough = [&](std::uint32_t part) { return least_area_ && parts[part].area >= *least_area_; };
    for (std::uint32_t part = band.open; part < band.parts; ++part) {
        if (is_large_enough(part)) ++regions_left_;
        if (least_area_ || !parts[part].beats(largest_)) continue;
        largest_ = parts[part];
        largest_part_ = {scratch.count(), part};
    }
    std::string record(bytes_of(BandHeader{static_cast<std::uint32_t>(sizes.size()), band.open}));
    for (const std::uint32_t part : band.part_of) record += bytes_of(is_large_enough(part) ? large_enough : part);
    scratch.append(record);
    sizes.assign(parts.begin(), parts.begin() + band.open);
}

void Pruning::hand_back_fates(const RecordLog& scratch) {
    stays_.resize(scratch.count());
    std::string buffer;
    for (int band = scratch.count() - 1; band >= 0; --band) {
        const std::string_view record = scratch.read(band, buffer);
        const auto header = value_at<BandHeader>(record);
        stays_[band].resize(header.nodes);
        for (std::size_t node = 0; node < header.nodes; ++node) {
            const auto part = value_at<std::uint32_t>(record.substr(sizeof header + node * sizeof(std::uint32_t)));
            stays_[band][node] = part < header.open ? static_cast<bool>(stays_[band + 1][part])
                                                    : part == large_enough || largest_part_ == std::pair(band, part);
        }
    }
}

std::vector<Point> Pruning::doomed_nodes(int tile, const Outline& outline) const {
    const std::vector<bool>& stays = stays_[tile / tiling_.columns()];
    std::vector<Point> doomed;
    for (std::size_t node = 0; node < outline.nodes.size(); ++node)
        if (!stays[first_node_[tile] + node] && outline.nodes[node].area > 0)
            doomed.push_back(outline.nodes[node].first.in({}));
    return doomed;
}

} // namespace karst
