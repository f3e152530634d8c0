from namadipa_training.job import run_job
from namadipa_training.transformer.fine_tune import fine_tune

run_job(fine_tune)
