#include "guest/executor.h"

#include <stdlib.h>
#include <string.h>

#include "base/public.h"
#include "guest/guest.h"
#include "guest/pack.h"
#include "guest/protocol.h"
#include "run/process.h"

/* Times TIMEOUT: an emulator is slow, and disks and commands are so anywhere. */
enum { PATIENCE = 3, SLOW_PATIENCE = 12 };

/*
 * A time depends on where a boot's memory lies, so each round has a boot. A count seldom
 * does, so these rounds share one, unless ROUNDS asks for boots. Those that confirm a
 * change get another.
 */
enum { TIMED_ROUNDS = 6, COUNTED_ROUNDS = 3 };

extern char **environ;

struct guest_executor {
	struct executor executor;
	const struct side *side;
	struct guest guest;
	uint32_t rounds_done;
};

static struct guest *guest_of(struct executor *executor)
{
	return &((struct guest_executor *)executor)->guest;
}

/* Our programs and the scratch directory have other paths there. */
static struct words command_in_guest(const struct guest_executor *self,
                                     const struct task *task, const char *name)
{
	const struct probes *probes = &self->side->probes;
	struct words command = {0};

	if (!strcmp(*task->command, probes_tool(probes, "env"))) {
		add_words(&command, COMMAND(GUEST_BIN "/tools/env", GUEST_SCRATCH));
		return command;
	}
	if (has_word(&probes->names, name)) {
		add_word(&command, kept(GUEST_BIN "/%s", name));
		if (is_counting(&self->guest.machine))
			add_word(&command, "--counted");
	} else {
		add_word(&command, *task->command);
	}
	add_words(&command, task->command + 1);
	return command;
}

/* Only the user's commands get our environment: its size would change other counts. */
static struct words variables_in_guest(const struct task *task, const struct disk *disk,
                                       bool runs_commands)
{
	const char *path = getenv("PATH");
	struct words variables = {0};

	if (runs_commands)
		add_words(&variables, (const char *const *)environ);
	if (task->variables)
		add_words(&variables, task->variables);
	add_words(&variables,
	          COMMAND("OSGAUGE_SCRATCH=" GUEST_SCRATCH, "TMPDIR=" GUEST_SCRATCH,
	                  kept("OSGAUGE_GUEST_FS=%s", disk->type),
	                  kept("PATH=" GUEST_MODULE_TOOLS ":%s:/usr/sbin:/sbin",
	                       path ? path : "/usr/bin:/bin")));
	return variables;
}

static void start(struct executor *executor, const struct task *task)
{
	struct guest_executor *self = (struct guest_executor *)executor;
	const char *slash = strrchr(*task->command, '/');
	const char *name = slash ? slash + 1 : *task->command;
	const bool runs_commands = !strcmp(name, "lat_cmd");
	const bool slow = runs_commands || self->guest.machine.disk.mkfs;
	const struct task in_guest = {
	    .command = command_in_guest(self, task, name).at,
	    .variables =
	        variables_in_guest(task, &self->guest.machine.disk, runs_commands).at,
	    .wrapper = task->wrapper};

	guest_send(&self->guest, &in_guest,
	           (slow ? SLOW_PATIENCE : PATIENCE) *
	               setting_count(&self->side->settings, KEY_TIMEOUT));
}

static struct answer finish(struct executor *executor)
{
	const struct answer answer = guest_answer(guest_of(executor));

	executor->release = guest_of(executor)->release;
	executor->state = guest_of(executor)->state;
	return answer;
}

static void end_round(struct executor *executor)
{
	struct guest_executor *self = (struct guest_executor *)executor;
	const bool shared =
	    is_counting(&self->guest.machine) && !*self->side->settings.text[KEY_ROUNDS];

	if (!shared || ++self->rounds_done % COUNTED_ROUNDS == 0)
		guest_stop(&self->guest);
}

static void close_guest(struct executor *executor)
{
	guest_stop(guest_of(executor));
	remove_temporaries();
}

static void suspend(struct executor *executor, bool stop)
{
	guest_suspend(guest_of(executor), stop);
}

static void describe(struct executor *executor, FILE *out)
{
	const struct guest *guest = guest_of(executor);
	const struct machine *machine = &guest->machine;

	fprintf(out, "env accel %s\nenv qemu %s, CPU model %s\n", machine->accel,
	        machine->version, cpu_name(machine));
	if (is_counting(machine))
		fputs(COUNT_FACT "\n", out);
	if (!guest->unknown_options.count)
		return;
	fputs("env unknown_options", out);
	for (size_t i = 0; i < guest->unknown_options.count; i++)
		fprintf(out, " %s",
		        public_text(guest->unknown_options.at[i], TEXT_OPTIONS));
	putc('\n', out);
}

struct executor *guest_executor(const struct side *side)
{
	struct guest_executor *self = lasting(1, sizeof *self);

	self->side = side;
	self->guest.name =
	    side->name ? kept("side %s's kernel", side->name) : "the kernel";
	self->guest.machine = pack_guest(side);
	self->guest.patience = PATIENCE * setting_count(&side->settings, KEY_TIMEOUT);
	self->executor = (struct executor){
	    .start = start,
	    .finish = finish,
	    .close = close_guest,
	    .end_round = end_round,
	    .suspend = suspend,
	    .describe = describe,
	    .rounds = is_counting(&self->guest.machine) ? COUNTED_ROUNDS : TIMED_ROUNDS,
	    .concurrent = is_counting(&self->guest.machine)};
	return &self->executor;
}
