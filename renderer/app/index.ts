export * from './client';
export * from './format';
export * from './hooks';
export * from './navigation';
export * from './now';
export * from './sessions';
export * from './state';
export * from './words';
