{{ read_task_output('int_draws', 'draws') }}
