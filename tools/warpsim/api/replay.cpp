// The runtime API: the launch of a graph.
//
// Each node is queued in a stream that knows of nothing but the nodes before it. So two
// nodes with no path between them are as unordered as work in two streams.

#include <algorithm>
#include <set>
#include <utility>

#include "analyses/escapes.hpp"
#include "api/capture.hpp"
#include "api/graphs.hpp"
#include "api/streams.hpp"

using namespace warpsim;
using namespace warpsim::api;

namespace {

class Replay {
 public:
  Replay(Call& call, const CUstream_st& stream)
      : call_(call), queue_(call.queue), stream_(stream) {}

  /// Whether the host may see an effect without a call that waits, or the next call
  /// needs to.
  bool is_urgent = false;

  /// Queues the steps after `start`, and returns what follows them all.
  StreamClock run(const GraphPlan& plan, const StreamClock& start) {
    std::vector<StreamClock> done(plan.steps.size());
    std::vector<std::size_t> kernels(plan.steps.size());  // Their operations' numbers.
    StreamClock end = start;
    for (const std::size_t index : plan.order) {
      const GraphPlan::Step& step = plan.steps[index];
      StreamClock& clock = done[index] = start;
      for (const std::size_t earlier : step.after) {
        clock.join(done[earlier]);
      }
      if (step.enabled && step.task->launch != nullptr) {
        submit(step.task, clock, step.after.size() == 1 ? kernels[step.after[0]] : 0);
        kernels[index] = queue_.issued();
      } else if (step.enabled) {
        run(step, clock);
      }
      end.join(clock);
    }
    return end;
  }

 private:
  void run(const GraphPlan::Step& step, StreamClock& clock) {
    const Task& task = *step.task;
    switch (task.type()) {
      case cudaGraphNodeTypeEmpty:
        break;
      case cudaGraphNodeTypeGraph:
        clock = run(step.bodies[0], clock);
        break;
      case cudaGraphNodeTypeConditional:
        choose(step, clock);
        break;
      case cudaGraphNodeTypeWaitEvent:
        clock.join(task.parameters.eventWait.event->clock);
        break;
      case cudaGraphNodeTypeEventRecord:
        mark_event(call_, *task.parameters.eventRecord.event, clock);
        break;
      default:
        submit(step.task, clock);
    }
  }

  /// A stream whose work so far all comes before `clock`.
  Stream& branch_after(const StreamClock& clock) {
    const auto is_free = [&](const Stream* stream) {
      return stream->last == 0 || clock.covers(stream->number, stream->last);
    };
    if (Stream& first = queued(call_, stream_); is_free(&first)) {
      return first;
    }
    std::vector<Stream*>& branches = call_.state.branches;
    const auto found = std::ranges::find_if(branches, is_free);
    return found != branches.end()
               ? **found
               : *branches.emplace_back(&queue_.make_stream(false, no_device));
  }

  /// `ahead` is the number of a kernel, if that is all that the task's node waits for.
  void submit(const std::shared_ptr<const Task>& task, StreamClock& clock,
              std::size_t ahead = 0) {
    if (task->memory != nullptr) {
      set_outstanding(task->memory, task->type() == cudaGraphNodeTypeMemAlloc);
    }
    is_urgent |= task->memory != nullptr || task->type() == cudaGraphNodeTypeHost;
    std::function<void()> work = [task] { task->work(); };
    if (ahead != 0 && task->launch->may_start_early) {
      work = [task, ahead] {
        Launch launch = *task->launch;
        launch.overtakes = ahead;
        simulator().run(launch);
      };
    }
    if (task->capture != nullptr && task->capture->outsider) {
      work = [escapes = call_.state.escapes, task, inside = std::move(work)] {
        escapes->run_inside(task->capture, inside);
      };
    }
    Stream& branch = branch_after(clock);
    branch.clock.join(clock);
    queue_.submit(branch, task->name, task->place,
                  as_outsider(call_, stream_, std::move(work)), true);
    clock = branch.clock;
  }

  unsigned read_condition(const Task& task, const StreamClock& clock) {
    constexpr std::uint64_t work_of_a_choice = 50'000;
    call_.simulator.spend(work_of_a_choice, task.place);
    do {
      queue_.drain();
    } while (!queue_.is_done(clock) && !queue_.is_stuck());
    if (!queue_.is_done(clock)) {
      call_.needs_gpu(
          "a conditional node behind a kernel that is waiting for the host");
    }
    const Condition& condition =
        *call_.state.find_condition(task.parameters.conditional.handle);
    if (const auto& setter = condition.setter;
        setter && !clock.covers(setter->stream, setter->number)) {
      call_.simulator.report(
          {Kind::missing_sync,
           task.place,
           words("a conditional node does not wait for ", setter->name,
                 ", which sets its condition"),
           {setter->describe() + ", sets it"},
           {"make the node depend on the kernel's", Topic::streams}});
    }
    return condition.value;
  }

  void choose(const GraphPlan::Step& step, StreamClock& clock) {
    const cudaGraphConditionalNodeType type = step.task->parameters.conditional.type;
    do {
      const unsigned value = read_condition(*step.task, clock);
      const unsigned body = type == cudaGraphCondTypeSwitch ? value
                            : value != 0                    ? 0
                                                            : 1;
      if (body >= step.bodies.size() || queue_.fault != Fault::none) {
        return;
      }
      clock = run(step.bodies[body], clock);
    } while (type == cudaGraphCondTypeWhile);
  }

  Call& call_;
  Queue& queue_;
  const CUstream_st& stream_;
};

/// Whether each of its allocations is free, and each that it frees is allocated.
bool has_its_memory(Call& call, CUgraphExec_st& instance) {
  const bool frees_first =
      (instance.flags & cudaGraphInstantiateFlagAutoFreeOnLaunch) != 0;
  std::set<const GraphMemory*> allocated;
  instance.plan.for_each([&](const GraphPlan::Step& step) {
    const GraphMemory* memory = step.task->memory.get();
    if (step.task->type() == cudaGraphNodeTypeMemAlloc) {
      allocated.insert(memory);
      if (memory->outstanding != nullptr && !frees_first) {
        refuse_graph(call,
                     " would allocate memory that an earlier launch has allocated",
                     "free it between launches, or instantiate with "
                     "cudaGraphInstantiateFlagAutoFreeOnLaunch",
                     {"it is " + memory->allocation.describe()});
      }
    } else if (memory != nullptr && memory->outstanding == nullptr &&
               !allocated.contains(memory)) {
      refuse_graph(call, " would free memory that is not allocated",
                   "launch the graph that allocates it first",
                   {"it is " + memory->allocation.describe()});
    }
  });
  return call.status == cudaSuccess;
}

void reset_conditions(Call& call, GraphPlan& plan) {
  plan.for_each([&](const GraphPlan::Step& step) {
    if (step.task->type() == cudaGraphNodeTypeConditional) {
      call.queue.drain();
      Condition& condition =
          *call.state.find_condition(step.task->parameters.conditional.handle);
      condition.value = condition.first_value.value_or(0);
      condition.setter.reset();
    }
  });
}

}  // namespace

cudaError_t cudaGraphLaunch(cudaGraphExec_t handle, cudaStream_t stream_handle) {
  return answer(__func__, [&](Call& call) {
    CUgraphExec_st* instance = call.find(call.state.instances, handle);
    const CUstream_st* stream = find_stream(call, stream_handle);
    if (instance == nullptr || stream == nullptr ||
        !allows_uncapturable(call, *stream, "capture the graph's work again instead") ||
        !allows_implicit_waits(call, *stream) || !has_its_memory(call, *instance)) {
      return;
    }
    if (const auto refusal = std::exchange(instance->refusal, std::nullopt)) {
      call.simulator.report({Kind::failed_call, call.place,
                             "this launches the graph as it was, because " + *refusal});
    }
    reset_conditions(call, instance->plan);
    Stream& first = queued(call, *stream);
    call.queue.catch_up(first);
    first.clock.join(instance->last_launch);
    Replay replay(call, *stream);
    first.clock.join(replay.run(instance->plan, StreamClock(first.clock)));
    instance->last_launch = first.clock;
    if (replay.is_urgent) {
      call.queue.drain();
    }
  });
}

extern "C" void warpsim_set_condition(Site* site, std::uint64_t handle,
                                      unsigned value) {
  const platform::CoreTurn turn;
  const Operation& kernel = simulator().queue.current();
  Condition* condition = state().find_condition(handle);
  if (condition == nullptr || !kernel.is_node) {
    simulator().stop(
        {Kind::bad_graph,
         {site},
         "cudaGraphSetConditional is called outside a graph, or with no handle of one",
         {"its launch is " + kernel.describe()},
         {"create the handle before the kernel's node copies it", Topic::streams}});
  }
  condition->value = value;
  condition->setter = kernel;
}
