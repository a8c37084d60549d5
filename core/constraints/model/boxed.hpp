#pragma once

#include <memory>
#include <utility>

namespace bt::cp {

// A value that lies on the heap, and is copied like any other. Each statement takes the room of the
// largest kind, so a rare and large one keeps a part in here.
template <class Part>
class Boxed {
public:
    using element_type = Part;

    Boxed() : Boxed(Part{}) {}
    explicit Boxed(Part part) : part_(std::make_unique<Part>(std::move(part))) {}
    Boxed(const Boxed& other) : Boxed(*other) {}
    Boxed(Boxed&& other) noexcept = default;
    Boxed& operator=(Boxed other) noexcept {
        part_.swap(other.part_);
        return *this;
    }
    ~Boxed() = default;

    Part& operator*() { return *part_; }
    const Part& operator*() const { return *part_; }
    const Part* operator->() const { return part_.get(); }

private:
    std::unique_ptr<Part> part_;
};

}  // namespace bt::cp
