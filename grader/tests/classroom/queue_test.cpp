// The queue and the throttle. The work here waits to be let go, so that no result hangs on timing.
#include <future>

#include "instructor/classroom/throttle.hpp"
#include "instructor/classroom/work_queue.hpp"
#include "support/interrupt.hpp"
#include "support/kits.hpp"

namespace fenkit {
namespace {

using namespace std::chrono_literals;

bool soon(const std::function<bool()>& condition) {
  for (int tries = 0; tries < 10'000 && !condition(); tries++) {
    std::this_thread::sleep_for(2ms);
  }
  return condition();
}

// Takes one core after another, as a check does, until it is let go.
class HeldWork {
 public:
  HeldWork(WorkQueue& queue, const std::string& owner, Lane lane = Lane::Quick)
      : queue_(queue), owner_(owner) {
    ran_ = std::async(std::launch::async, [this, lane] {
      return queue_.run(owner_, lane, [this] {
        starts++;
        forEachInParallel(2, 2, [this](size_t) { useCores(); });
      });
    });
    EXPECT_TRUE(soon([&] { return queue.placeOf(owner).has_value(); }));
  }
  HeldWork(const HeldWork&) = delete;
  HeldWork& operator=(const HeldWork&) = delete;
  ~HeldWork() { queue_.cancel(owner_); }

  bool letGo() {
    held_ = false;
    return ran_.get();
  }
  bool wasReplaced() { return !ran_.get(); }
  size_t place() { return queue_.placeOf(owner_).value().number; }
  Lane lane() { return queue_.placeOf(owner_).value().lane; }

  std::atomic<size_t> starts = 0;
  std::atomic<size_t> coresTaken = 0;

 private:
  void useCores() {
    while (held_) {
      const CoreTicket ticket;
      throwIfInterrupted();
      coresTaken++;
      std::this_thread::sleep_for(1ms);
    }
  }

  WorkQueue& queue_;
  std::string owner_;
  std::atomic<bool> held_ = true;
  std::future<bool> ran_;
};

TEST(Queue, ServesInOrderOfArrivalAndShowsEachPlace) {
  WorkQueue queue(2, 1h);
  HeldWork first(queue, "a");
  HeldWork second(queue, "b");
  HeldWork third(queue, "c");
  HeldWork fourth(queue, "d");
  EXPECT_EQ((std::vector{first.place(), second.place(), third.place(), fourth.place()}),
            (std::vector<size_t>{0, 0, 1, 2}));
  EXPECT_TRUE(second.letGo());
  EXPECT_EQ(third.place(), 0U);
  EXPECT_EQ(fourth.place(), 1U);
  EXPECT_EQ(fourth.starts, 0U);
}

TEST(Queue, AskingAgainKeepsAPlaceButEndsATurn) {
  WorkQueue queue(2, 1h);
  HeldWork running(queue, "a");
  const HeldWork other(queue, "b");
  HeldWork next(queue, "c");
  HeldWork last(queue, "d");
  HeldWork nextAgain(queue, "c");
  EXPECT_TRUE(next.wasReplaced());
  EXPECT_EQ(nextAgain.place(), 1U);

  HeldWork runningAgain(queue, "a");
  EXPECT_TRUE(running.wasReplaced());
  EXPECT_EQ((std::vector{nextAgain.place(), last.place(), runningAgain.place()}),
            (std::vector<size_t>{0, 1, 2}));
}

TEST(Queue, EndlessWorkHoldsUpNoOneAndStillGetsItsTurn) {
  WorkQueue queue(2, 20ms);
  std::list<HeldWork> endless;
  for (const char* owner : {"a", "b", "c", "d", "e"}) {
    endless.emplace_back(queue, owner);
  }
  EXPECT_TRUE(queue.run("honest", Lane::Quick, [] { const CoreTicket ticket; }));
  EXPECT_EQ(endless.front().lane(), Lane::Slow);
  for (HeldWork& work : endless) {
    EXPECT_TRUE(work.letGo());
  }
  // The third found the slow lane full, so it was stopped and started again.
  EXPECT_EQ(endless.front().starts, 1U);
  EXPECT_EQ(std::next(endless.begin(), 2)->starts, 2U);
}

TEST(Queue, ASearchWaitsForChecksAndPausesForThem) {
  WorkQueue queue(2, 1h);
  HeldWork first(queue, "a");
  HeldWork second(queue, "b");
  HeldWork third(queue, "c");
  HeldWork search(queue, "s", Lane::Search);
  HeldWork later(queue, "d");
  first.letGo();
  EXPECT_EQ(search.place(), 1U);
  second.letGo();
  EXPECT_EQ(later.place(), 0U);
  third.letGo();
  const size_t before = later.coresTaken;
  EXPECT_TRUE(soon([&] { return later.coresTaken > before + 20; }));
  EXPECT_EQ(search.coresTaken, 0U);
  later.letGo();
  EXPECT_TRUE(soon([&] { return search.coresTaken > 0; }));

  const HeldWork check(queue, "e");
  const size_t taken = search.coresTaken;
  EXPECT_TRUE(soon([&] { return check.coresTaken > 20; }));
  EXPECT_LE(search.coresTaken, taken + 2);
}

TEST(Queue, WorkThatThrowsGivesUpItsPlace) {
  WorkQueue queue(2, 1h);
  EXPECT_THROW(queue.run("a", Lane::Quick, [] { throw std::runtime_error("no"); }),
               std::runtime_error);
  EXPECT_FALSE(queue.placeOf("a"));
}

TEST(Queue, TheThrottleAllowsABurstAndThenARateToEachCaller) {
  Throttle throttle({3, 0.5});
  const auto start = Throttle::Clock::now();
  const auto admitted = [&](const std::string& caller, std::chrono::seconds later) {
    size_t count = 0;
    while (count < 100 && throttle.admits(caller, 1, start + later)) {
      count++;
    }
    return count;
  };
  EXPECT_EQ(admitted("a", 0s), 3U);
  EXPECT_EQ(admitted("b", 0s), 3U);
  EXPECT_EQ(admitted("a", 1s), 0U);
  EXPECT_EQ(admitted("a", 4s), 2U);
  EXPECT_EQ(admitted("a", 1000s), 3U);

  size_t total = 0;
  for (size_t i = 0; i < 3 * kMostStudents; i++) {
    total += admitted(std::to_string(i), 2000s);
  }
  EXPECT_EQ(total, 3 * (2 * kMostStudents + 1));
}

}  // namespace
}  // namespace fenkit
