import { Component, type ReactNode } from 'react';
import { type Failure, toFailure } from '../../shared/failure';
import { ErrorState } from '../ui';

type State = Readonly<{ failure: Failure | null }>;

/** Keeps a screen that fails to draw from taking the window with it. */
export class Boundary extends Component<Readonly<{ children: ReactNode }>, State> {
  override state: State = { failure: null };

  static getDerivedStateFromError(error: unknown): State {
    return { failure: toFailure(error) };
  }

  override render(): ReactNode {
    const { failure } = this.state;
    if (failure) return <ErrorState error={failure} onRetry={() => this.setState({ failure: null })} />;
    return this.props.children;
  }
}
