#include "system/huge_pages.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <new>

namespace bt::system {

// Mapped directly, so that freeing gives it back to the system whatever malloc would do. The kernel
// uses huge pages for each part of a mapping that is aligned to one.
void* allocate_pages(Bytes bytes, Bytes alignment) {
    if (bytes < huge_page) return ::operator new(bytes, std::align_val_t{alignment});
    void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();
    madvise(memory, bytes, MADV_HUGEPAGE);
    return memory;
}

void free_pages(void* memory, Bytes bytes, Bytes alignment) noexcept {
    if (bytes < huge_page) {
        ::operator delete(memory, std::align_val_t{alignment});
    } else {
        munmap(memory, bytes);
    }
}

void* grow_pages(void* memory, Bytes bytes, Bytes new_bytes, Bytes alignment) {
    if (bytes >= huge_page) {
        void* moved = mremap(memory, bytes, new_bytes, MREMAP_MAYMOVE);
        if (moved == MAP_FAILED) throw std::bad_alloc();
        return moved;
    }
    void* larger = allocate_pages(new_bytes, alignment);
    if (bytes != 0) std::memcpy(larger, memory, bytes);
    free_pages(memory, bytes, alignment);
    return larger;
}

void BlockArena::add_block() {
    if (unused_ < block_bytes_) {
        // A chunk is at most a quarter of what is held, so little of the budget lies unused.
        const Bytes size =
            std::max(block_bytes_, std::min<Bytes>(bytes_ / 4 / huge_page, 8) * huge_page);
        chunks_.push_back(std::unique_ptr<std::byte, Free>(
            static_cast<std::byte*>(allocate_pages(size, alignment_)), Free{size, alignment_}));
        bytes_ += size;
        unused_ = size;
    }
    blocks_.push_back(chunks_.back().get() + chunks_.back().get_deleter().bytes - unused_);
    unused_ -= block_bytes_;
}

void BlockArena::clear() { *this = BlockArena(block_bytes_, alignment_); }

}  // namespace bt::system
