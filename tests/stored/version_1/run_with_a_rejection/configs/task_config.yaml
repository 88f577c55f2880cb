agent_config: null
analysis_report: false
api_key: '**********'
api_url: http://127.0.0.1:8123/v1
chat_template: null
collect_perf: true
dataset_args:
  aime24:
    local_path: aime24.jsonl
dataset_dir: cache
dataset_hub: modelscope
datasets:
- aime24
debug: false
dry_run: false
enable_progress_tracker: false
eval_backend: Native
eval_batch_size: 8
eval_config: null
eval_type: openai_api
evalscope_version: 1.16.0
evaluation_identity:
  benchmarks:
    aime24:
      cache_source: null
      evaluation_version: v1.1
      fingerprint: sha256:3623211afaff16482a55a5124f8fa16873b11db994314a15b9fe4d85931a998c
      review_pending: false
  schema_version: 1
generation_config:
  batch_size: 8
  max_tokens: 32768
ignore_errors: false
judge:
  aggregation: mean
  contract:
    prompt_template: null
    score_mapping: null
    score_type: pattern
    system_prompt: null
  min_valid_judges: 1
  models: []
  position_swap: auto
  repeats: 1
  strategy: auto
limit: null
model: org/replay
model_args: {}
model_id: replay
model_task: text_generation
no_timestamp: true
repeats: 1
rerun_review: false
resolved_benchmarks:
  aime24:
    aggregation: mean
    answer_parser_version: evalscope-math-1-10d4f157a7aa
    dataset_hub: modelscope
    dataset_id: aime24.jsonl
    dataset_revision: null
    default_subset: default
    dependencies: {}
    eval_split: train
    extra_params:
      columns: {}
      digits: 10
      strict: false
      template: answer_line
    few_shot_num: 0
    few_shot_prompt_template: null
    few_shot_random: false
    filters: null
    max_image_bytes: null
    metric_list:
    - accuracy
    name: aime24
    primary_metric: null
    prompt_template: 'Solve this math problem step by step.


      {question}


      End your response with a line of the form "ANSWER: $ANSWER" (without the quotes),
      where $ANSWER is your final answer. That line needs no \boxed command.'
    query_template: null
    sandbox_config: {}
    shuffle: false
    shuffle_choices: false
    subset_list:
    - default
    system_prompt: null
    train_split: null
sandbox:
  default_config: {}
  enabled: false
  engine: docker
  manager_config: {}
  pool_size: null
sandbox_manager_config: {}
sandbox_type: docker
seed: 42
stream: null
timeout: null
use_cache: null
use_sandbox: false
work_dir: run_with_a_rejection
