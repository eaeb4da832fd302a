#pragma once

#include <cstddef>
#include <memory>
#include <new>

namespace karst {

/// Scratch memory, aligned to a cache line. It only grows, and is never filled, so untouched pages cost nothing.
template <class T> class Buffer {
public:
    /// Room for `count` values. The old ones are lost if the buffer has to grow.
    T* reserve(std::size_t count) {
        if (count > capacity_ || !data_) {
            data_.reset();
            capacity_ = count + count / 8;
            data_.reset(static_cast<T*>(::operator new(capacity_ * sizeof(T), alignment)));
        }
        return data_.get();
    }

    [[nodiscard]] T* data() { return data_.get(); }
    [[nodiscard]] const T* data() const { return data_.get(); }

private:
    static constexpr std::align_val_t alignment{64};
    struct Free {
        void operator()(T* data) const { ::operator delete(data, alignment); }
    };

    std::unique_ptr<T, Free> data_;
    std::size_t capacity_ = 0;
};

} // namespace karst
