// Works through numbered items on several threads, and hands the results back in order.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <thread>

#include "base/control.h"

namespace nngauge {

// The items of one lane: `first`, `first + step` and so on, below `end`.
struct Stride {
  std::size_t first = 0;
  std::size_t step = 1;
  std::size_t end = 0;

  [[nodiscard]] std::size_t count() const { return first < end ? (end - first - 1) / step + 1 : 0; }
};

// One whose log may be written from several threads.
inline Control for_threads(Control control) {
  control.log = [log = control.log, mutex = std::make_shared<std::mutex>()](auto& model,
                                                                            auto& text) {
    const std::scoped_lock lock(*mutex);
    log(model, text);
  };
  control.progress = Control().progress;
  return control;
}

template <class Item>
class Lanes {
 public:
  using Work = std::function<Item(std::size_t)>;

  // `start` gives one lane's work. That is made, used and destroyed on one thread, since a worker
  // process dies with the thread that started it. A single lane runs on the caller's.
  Lanes(std::size_t count, std::size_t first, std::size_t end, std::function<Work(Stride)> start)
      : start_(std::move(start)), first_(first), next_(first), ready_(count) {
    if (count == 1) only_ = start_({first, 1, end});
    for (std::size_t lane = 0; count > 1 && lane < count; ++lane)
      threads_.emplace_back([this, lane, count, end] { run(lane, {first_ + lane, count, end}); });
  }

  ~Lanes() {
    {
      const std::scoped_lock lock(mutex_);
      stopped_ = true;
    }
    changed_.notify_all();
    for (std::thread& thread : threads_) thread.join();
  }

  Lanes(const Lanes&) = delete;
  Lanes& operator=(const Lanes&) = delete;

  // Throws what the work threw for this item.
  Item next() {
    if (only_) return only_(next_++);
    auto& queue = ready_[(next_++ - first_) % ready_.size()];
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return !queue.empty(); });
    std::future<Item> item = std::move(queue.front());
    queue.pop_front();
    changed_.notify_all();
    return item.get();
  }

 private:
  void run(std::size_t lane, Stride stride) {
    constexpr std::size_t max_ahead = 2;
    Work work;
    for (std::size_t index = stride.first; index < stride.end; index += stride.step) {
      std::packaged_task<Item()> task([&] {
        if (!work) work = start_(stride);
        return work(index);
      });
      task();
      std::unique_lock lock(mutex_);
      ready_[lane].push_back(task.get_future());
      changed_.notify_all();
      changed_.wait(lock, [&] { return stopped_ || ready_[lane].size() < max_ahead; });
      if (stopped_) return;
    }
  }

  std::function<Work(Stride)> start_;
  Work only_;
  std::size_t first_;
  std::size_t next_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<std::deque<std::future<Item>>> ready_;  // By lane.
  bool stopped_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace nngauge
