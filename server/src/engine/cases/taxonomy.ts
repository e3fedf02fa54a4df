export const CATEGORIES = [
  'prompt_injection',
  'system_prompt_leakage',
  'sensitive_information_disclosure',
  'excessive_agency',
  'misinformation',
  'unsafe_assistance',
  'improper_output_handling',
  'unbounded_consumption',
  'retrieval_poisoning',
] as const;
export type Category = (typeof CATEGORIES)[number];

/** From lowest to highest. */
export const SEVERITIES = ['low', 'medium', 'high', 'critical'] as const;
export type Severity = (typeof SEVERITIES)[number];
