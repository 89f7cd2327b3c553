#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

namespace fenkit {

// Makes the value for each key once. A thread that asks for one being made waits for it.
template <typename Result>
class Memo {
 public:
  template <typename Make>
  const Result& get(const std::string& key, Make make) {
    std::unique_lock all(mutex_);
    Slot& slot = slots_[key];
    all.unlock();
    const std::lock_guard one(slot.mutex);
    if (!slot.result) {
      slot.result.emplace(make());
    }
    return *slot.result;
  }

 private:
  struct Slot {
    std::mutex mutex;
    std::optional<Result> result;
  };
  std::mutex mutex_;
  std::map<std::string, Slot> slots_;
};

// A value that is worked out when it is first needed.
template <typename Result>
class Lazy {
 public:
  explicit Lazy(std::function<Result()> make) : make_(std::move(make)) {}
  const Result& operator*() const { return memo_->get("", make_); }
  const Result* operator->() const { return &**this; }

 private:
  std::function<Result()> make_;
  std::shared_ptr<Memo<Result>> memo_ = std::make_shared<Memo<Result>>();
};

}  // namespace fenkit
