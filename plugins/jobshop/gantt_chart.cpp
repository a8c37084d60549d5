#include "gantt_chart.hpp"

#include <algorithm>
#include <string>

namespace jobshop {

void draw_gantt_chart(const Instance& shop, const Schedule& schedule,
                      const bt::cp::Solution& so_far, bt::Picture& picture) {
    bt::cp::Value end = 0;
    for (const std::vector<Task>& job : schedule)
        end = std::max(end, so_far.min(job.back().time.end));
    const auto rows = static_cast<double>(shop.machines);
    const double width = std::max(16.0, 2 * rows);
    const double scale = width / std::max(1.0, static_cast<double>(end));

    for (std::size_t machine = 0; machine < shop.machines; ++machine) {
        const auto top = static_cast<double>(machine);
        picture.box({0, top + 0.1}, {width, 0.8}, bt::Tone::shade);
        picture.text({-0.3, top + 0.5}, 'M' + std::to_string(machine + shop.first_machine), 0.45,
                     bt::Tone::ink, bt::Align::end);
    }
    for (std::size_t job = 0; job < schedule.size(); ++job) {
        for (const auto& [time, machine] : schedule[job]) {
            if (!so_far.is_fixed(time.start) || !so_far.is_fixed(machine) || so_far[time.size] == 0)
                continue;
            const double left = scale * static_cast<double>(so_far[time.start]);
            const double length = scale * static_cast<double>(so_far[time.size]);
            const double top =
                static_cast<double>(so_far[machine]) - static_cast<double>(shop.first_machine);
            picture.box({left, top + 0.1}, {length, 0.8}, bt::series(job));
            const std::string label = std::to_string(job + 1);
            if (length > 0.3 * static_cast<double>(label.size()))
                picture.text({left + length / 2, top + 0.5}, label, 0.4);
        }
    }
    picture.text({0, rows + 0.4}, "0", 0.45, bt::Tone::faint, bt::Align::start);
    picture.text({width, rows + 0.4}, std::to_string(end), 0.45, bt::Tone::faint, bt::Align::end);
}

}  // namespace jobshop
