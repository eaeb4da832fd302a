// `karst slurm` against stand-ins for sbatch and scontrol. The real Slurm is in tests/sweep/slurm.sh.

#include "tests/support/program.hpp"

namespace karst::test {
namespace {

using ::testing::HasSubstr;

class Submission : public InFolder {
protected:
    /// sbatch notes its arguments in `calls`, and then runs `script`.
    void install_sbatch(const std::string& script) const {
        write("sbatch", "#!/bin/bash\necho \"$*\" >>calls\n" + script);
        write("scontrol", "#!/bin/bash\necho 'MaxArraySize            = 1001'");
        output_of("chmod +x sbatch scontrol");
    }

    const std::string slurm = "PATH=$PWD:$PATH; karst slurm cave --seeds 1..9999 --dir job ";
};

TEST_F(Submission, ARefusedArrayNamesTheLimitAndAllowsARetry) {
    install_sbatch("! grep -q array=0-1999 job/sweep.sbatch && echo 7");
    expect_refusal(slurm + "--shards 2000", "MaxArraySize allows --shards 1001 at most");
    EXPECT_THAT(output_of(slurm + "--shards 1000"), HasSubstr("job 7 sweeps 1,000 shards"));
}

TEST_F(Submission, ARefusedRepeatKeepsTheJob) {
    install_sbatch("[ ! -e down ] && echo 7");
    output_of(slurm + "--shards 2; touch down");
    expect_refusal(slurm + "--shards 2", "Nothing was submitted");
    expect_refusal(slurm + "--shards 3", "holds a job");
}

TEST_F(Submission, TheMergeGoesToTheSweepsCluster) {
    install_sbatch("echo 'Welcome'; echo '7;west'");
    EXPECT_THAT(output_of(slurm + "--shards 2 --sbatch=--clusters=east,west"), HasSubstr("on cluster west"));
    EXPECT_THAT(read("calls"), HasSubstr("afterany:7 --clusters=west /"));
    install_sbatch("echo '8;east'");
    output_of(slurm + "--shards 2 --dry-run | sh");
    EXPECT_THAT(read("calls"), HasSubstr("afterany:8 --clusters=east /"));
}

TEST_F(Submission, ASilentSbatchIsNotTakenForARefusal) {
    install_sbatch("[[ \" $* \" =~ \\ (--quiet|-Q|-HQ)\\  ]] || echo 7");
    EXPECT_THAT(output_of(slurm + "--shards 2 --sbatch=--quiet --sbatch=-Q"), HasSubstr("job 7 sweeps"));
    expect_refusal(slurm + "--shards 2 --sbatch=-HQ", "may have been submitted");
}

TEST_F(Submission, NoOutputReplacesAFileOfTheJob) {
    for (const char* output : {"--json job/shard-0.json", "--csv job/./seeds.txt", "--pack job/result.json"})
        expect_refusal(slurm + "--shards 2 --dry-run " + output, "a file of the job");
    EXPECT_THAT(output_of(slurm + "--shards 2 --dry-run --json job/result.json"), HasSubstr("sbatch"));
}

} // namespace
} // namespace karst::test
