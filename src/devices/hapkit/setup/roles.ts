/** What a board can do in a rig, as it is stored. */
export const ROLES = [
  { id: 'handle', label: 'A plain Hapkit, for the labs' },
  { id: 'balance', label: 'The balancing platform' },
  { id: 'wheel', label: 'The steering wheel' },
  { id: 'pedal', label: 'The pedal' },
  { id: 'vibration', label: 'Vibration motors only' },
] as const;

export type Role = (typeof ROLES)[number]['id'];

/** A board with no role, or one that this version does not know, counts as a plain kit. */
export function roleOf(settings: { readonly role: string }): Role {
  return ROLES.find(({ id }) => id === settings.role)?.id ?? 'handle';
}
