export const CALL_CHANNEL = 'tidewatch:call';
export const EVENT_CHANNEL = 'tidewatch:event';
