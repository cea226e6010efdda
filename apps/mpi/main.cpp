// gridtally over MPI: the same command line, with a cluster in its run.
#include "cli/program.hpp"
#include "run/cluster.hpp"
#include "system/affinity.hpp"
#include "system/descriptors.hpp"
#include "system/machine.hpp"

#define OMPI_SKIP_MPICXX
#include <mpi.h>
#include <unistd.h>

#include <cstdlib>
#include <sstream>
#include <thread>

namespace gridtally {
namespace {

class MpiCluster : public Cluster {
 public:
  MpiCluster() {
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
    MPI_Comm machine = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &on_machine_);
    MPI_Comm_free(&machine);
  }

  int rank() const override { return rank_; }
  int size() const override { return size_; }
  int on_this_machine() const { return on_machine_; }

  std::vector<Words> exchange(const std::vector<Words>& to_each) override {
    std::vector<int> sent(size_), coming(size_);
    std::ranges::transform(to_each, sent.begin(), [](const Words& words) {
      if (words.size() > INT32_MAX) throw OverLimit("a message between ranks is limited to 16 GiB");
      return static_cast<int>(words.size());
    });
    MPI_Alltoall(sent.data(), 1, MPI_INT, coming.data(), 1, MPI_INT, MPI_COMM_WORLD);
    std::vector<Words> from_each(size_);
    std::vector<MPI_Request> requests(2 * size_);
    for (int other = 0; other < size_; ++other) {
      from_each[other].resize(coming[other]);
      MPI_Irecv(from_each[other].data(), coming[other], MPI_UINT64_T, other, 0, MPI_COMM_WORLD,
                &requests[2 * other]);
      MPI_Isend(to_each[other].data(), sent[other], MPI_UINT64_T, other, 0, MPI_COMM_WORLD,
                &requests[2 * other + 1]);
    }
    MPI_Waitall(2 * size_, requests.data(), MPI_STATUSES_IGNORE);
    return from_each;
  }

 private:
  int rank_ = 0, size_ = 1, on_machine_ = 1;
};

// Only the first rank has standard input, and the others need not see its files.
std::shared_ptr<std::istream> from_first_rank(
    const std::function<std::shared_ptr<std::istream>()>& open, Cluster& cluster) {
  std::ostringstream content;
  if (cluster.rank() == 0) content << open()->rdbuf();
  std::string text = std::move(content).str();
  text.resize(cluster.first(text.size()));
  if (text.size() > INT32_MAX) throw OverLimit("under MPI, an input is limited to 2 GiB");
  MPI_Bcast(text.data(), static_cast<int>(text.size()), MPI_CHAR, 0, MPI_COMM_WORLD);
  return std::make_shared<std::istringstream>(std::move(text));
}

// Whether Open MPI placed this rank, and the user had no say in where.
bool is_placed_by_default() {
  const auto is_set = [](const char* name) { return std::getenv(name) != nullptr; };
  const auto wishes = {"OMPI_MCA_hwloc_base_binding_policy", "OMPI_MCA_hwloc_base_cpu_set",
                       "OMPI_MCA_hwloc_base_cpu_list",       "OMPI_MCA_rmaps_base_mapping_policy",
                       "OMPI_MCA_rmaps_base_cpus_per_rank",  "OMPI_MCA_orte_rankfile"};
  return is_set("OMPI_COMM_WORLD_SIZE") && std::ranges::none_of(wishes, is_set);
}

void share_out(const verbs::Verb& verb, verbs::Request& request, MpiCluster& cluster,
               unsigned cores) {
  if (std::ranges::count(verb.options, verbs::kCheckpoint.name, &verbs::Option::name) == 0)
    throw BadInput(
        "gridtally-mpi runs tile count, light count, cover count and series; use gridtally for the "
        "rest");
  Run& run = request.run;
  if (cluster.size() > 1) run.cluster = &cluster;
  if (run.threads == 0) run.threads = cores;
  if (run.max_memory == 0)
    run.max_memory = std::max(1.0, kShareOfMemory * usable_memory() / cluster.on_this_machine());
  request.open = [open = request.open, &cluster](const std::string& name) {
    return from_first_rank([&] { return open(name); }, cluster);
  };
}

}  // namespace
}  // namespace gridtally

int main(int argc, char** argv) {
  using namespace gridtally;
  reserve_standard_descriptors();
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  MpiCluster cluster;
  const unsigned cores = claim_cores(cluster.on_this_machine(), is_placed_by_default());
  const auto wait_for_first = [&] {
    if (cluster.rank() != 0) std::this_thread::sleep_for(cli::kWaitForFirstRank);
  };
  const int code = cli::run_program(argc, argv,
                                    {cluster.rank() == 0,
                                     [&](const verbs::Verb& verb, verbs::Request& request) {
                                       share_out(verb, request, cluster, cores);
                                     },
                                     wait_for_first});
  if (code != 0) MPI_Abort(MPI_COMM_WORLD, code);
  MPI_Finalize();
}
